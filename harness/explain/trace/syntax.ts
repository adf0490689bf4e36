// Questions about a syntax tree.
import { KEYS } from 'eslint-visitor-keys';
import type { Function as FunctionNode, Node } from 'estree';

/** In the order of the source, and without recursion: generated code nests deeply. */
export function listParents(root: Node): Map<Node, Node> {
  const parents = new Map<Node, Node>();
  const waiting: [Node, Node][] = [];
  for (let node: Node | undefined = root; node;) {
    const fields = node as unknown as Record<string, Node | (Node | null)[] | null>;
    const children = (KEYS[node.type] ?? []).flatMap((key) => fields[key] ?? []);
    for (const child of children.reverse()) if (child) waiting.push([child, node]);
    const next = waiting.pop();
    if (next) parents.set(...next);
    node = next?.[0];
  }
  return parents;
}

/** `a.b` of `a.b()`, and `a` of `a.b`. */
export function headOf(node: Node): Node | undefined {
  if (node.type === 'MemberExpression') return node.object;
  if (node.type === 'ChainExpression') return node.expression;
  return node.type === 'CallExpression' || node.type === 'NewExpression' ? node.callee : undefined;
}

/** What `+=` or `++` changes. */
export function updatedBy(node: Node): Node | undefined {
  if (node.type === 'UpdateExpression') return node.argument;
  return node.type === 'AssignmentExpression' && node.operator !== '=' ? node.left : undefined;
}

/** The last name in it: `push` of `list.push(item)`, and `x` of `ball.x = 0`. */
export function nameNodeOf(node: Node): Node {
  if (node.type === 'MemberExpression') return node.property;
  const inner =
    headOf(node) ?? (node.type === 'AssignmentExpression' ? node.left : updatedBy(node));
  return inner ? nameNodeOf(inner) : node;
}

export function nameOf(node: Node): string | undefined {
  const named = nameNodeOf(node);
  return 'name' in named ? named.name : undefined;
}

export function rangeOf({ range }: Node): [start: number, end: number] {
  return range ?? [0, 0];
}

export function isFunction(node: Node): node is FunctionNode {
  return node.type.includes('Function');
}

/** The innermost function that a node lies in. */
export function functionOf(node: Node, parents: ReadonlyMap<Node, Node>): Node | undefined {
  let outer = parents.get(node);
  while (outer && !isFunction(outer)) outer = parents.get(outer);
  return outer;
}

/** Every name along a chain: `x`, `position` and `ball` of `ball.position.x`. */
export function namesAlong(node: Node | undefined): string[] {
  if (!node) return [];
  const name = nameOf(node);
  const inner =
    node.type === 'AssignmentExpression' ? node.left : (updatedBy(node) ?? headOf(node));
  return [...(name === undefined ? [] : [name]), ...namesAlong(inner)];
}

/** The name of the method or property that a function is. */
export function keyOf(
  node: Node | undefined,
  parents: ReadonlyMap<Node, Node>,
): string | undefined {
  const parent = node && parents.get(node);
  return parent && 'key' in parent && parent.value === node ? nameOf(parent.key) : undefined;
}
