// Finds the expressions of a script that are traced.
import { parse } from 'acorn';
import type { Identifier, Node, Program } from 'estree';
import { headOf, isFunction, listParents, updatedBy } from './syntax.ts';
import { findTracedReads } from './variables.ts';

export interface Site {
  /**
   * `read`: a value from memory or the platform. `update`: what `+=` or `++` reads. `given`: a value
   * that code spells out, which can differ only if the code does. `arrival` and `turn`: the start of a
   * function's body and of a loop's, which show the path that a run takes.
   */
  kind: 'read' | 'update' | 'given' | 'call' | 'write' | 'arrival' | 'turn';
  /** What is shown for it. */
  node: Node;
  /** Where it is evaluated. The reads of one variable may share a site. */
  uses: Node[];
  parents: ReadonlyMap<Node, Node>;
}

const IDENTITY_OPERATORS = new Set(['===', '!==', '==', '!=']);
/** `**` is the platform's to round, and the others look at objects. */
const OPEN_OPERATORS = new Set(['**', 'in', 'instanceof']);

export function isPathSite(site: Site | undefined): boolean {
  return site?.kind === 'arrival' || site?.kind === 'turn';
}

/** Whether another run's value can take the place of its own. */
export function isFeedable(site: Site | undefined): boolean {
  return site?.kind !== 'write' && !isPathSite(site);
}

/** Outer expressions come before those inside them. */
export function findSites(code: string, withGiven: boolean): Site[] {
  const program = parse(code, {
    ecmaVersion: 'latest',
    sourceType: 'module',
    ranges: true,
  }) as unknown as Program;
  const parents = listParents(program);
  const reads = findTracedReads(program, parents);
  const sites: Site[] = [];
  const byDeclaration = new Map<Identifier, Site>();
  const add = (kind: Site['kind'], node: Node, use = node): Site => {
    const site = { kind, node, uses: [use], parents };
    sites.push(site);
    return site;
  };

  for (const [node, parent] of parents) {
    if (node.type === 'ForOfStatement') add('turn', node.right, node);
    if (isFunction(node)) add('arrival', node);
    if (!canWrap(node, parent, parents)) continue;
    const place = reads.get(node);
    const shared = place && byDeclaration.get(place);
    if (shared) shared.uses.push(node);
    else if (place) byDeclaration.set(place, add('read', place, node));
    else {
      const kind = kindOf(node) ?? (withGiven && isGiven(node, parent) ? 'given' : undefined);
      if (kind) add(kind, node);
      const target = updatedBy(node);
      if (target && (target.type !== 'Identifier' || reads.has(target)) && isPlainPath(target))
        add('update', target, node);
    }
  }
  return sites;
}

function kindOf(node: Node): Site['kind'] | undefined {
  switch (node.type) {
    case 'CallExpression':
    case 'NewExpression':
      return 'call';
    case 'ChainExpression':
      return node.expression.type === 'CallExpression' ? 'call' : 'read';
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return 'write';
    case 'UnaryExpression':
      if (node.operator === 'delete') return 'write';
      return node.operator === 'typeof' ? 'read' : undefined;
    case 'BinaryExpression': {
      const mayCompareObjects =
        IDENTITY_OPERATORS.has(node.operator) &&
        ![node.left, node.right].some(({ type }) => ['Literal', 'UnaryExpression'].includes(type));
      return mayCompareObjects || OPEN_OPERATORS.has(node.operator) ? 'read' : undefined;
    }
    case 'TemplateLiteral':
      return node.expressions.length > 0 ? 'read' : undefined;
    case 'MemberExpression':
    case 'AwaitExpression':
      return 'read';
    default:
      return undefined;
  }
}

function isGiven(node: Node, parent: Node): boolean {
  if (node.type === 'Literal')
    return (
      /Expression|Declarator|Return|Property|Pattern/.test(parent.type) && !isKey(node, parent)
    );
  return [
    'BinaryExpression',
    'LogicalExpression',
    'ConditionalExpression',
    'UnaryExpression',
  ].includes(node.type);
}

function isKey(node: Node, parent: Node): boolean {
  return ('key' in parent && parent.key === node) || parent.type === 'ExpressionStatement';
}

/** False where a call in the expression's place would mean something else, or say nothing new. */
function canWrap(node: Node, parent: Node, parents: ReadonlyMap<Node, Node>): boolean {
  switch (parent.type) {
    case 'MemberExpression':
      return parent.object !== node || (kindOf(node) === 'call' && !isInChain(node, parents));
    case 'CallExpression':
      return (
        parent.callee !== node || (node.type === 'CallExpression' && !isInChain(node, parents))
      );
    case 'NewExpression':
      return parent.callee !== node;
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left !== node;
    case 'UnaryExpression':
      return parent.operator !== 'delete' && parent.operator !== 'typeof';
    case 'Property':
      return (
        parents.get(parent)?.type !== 'ObjectPattern' || (parent.computed && parent.key === node)
      );
    case 'ArrayPattern':
    case 'ChainExpression':
    case 'ExportSpecifier':
    case 'RestElement':
    case 'TaggedTemplateExpression':
    case 'UpdateExpression':
      return false;
    default:
      return true;
  }
}

/** Wrapping a link of `a?.b().c` would end its short circuit early. */
function isInChain(link: Node, parents: ReadonlyMap<Node, Node>): boolean {
  let node: Node | undefined = link;
  while (node?.type === 'MemberExpression' || node?.type === 'CallExpression') {
    const parent = parents.get(node);
    if (parent?.type === 'ChainExpression') return true;
    node = parent && headOf(parent) === node ? parent : undefined;
  }
  return false;
}

/** It can be evaluated once more with no effect, getters apart. */
function isPlainPath(node: Node): boolean {
  if (node.type === 'MemberExpression')
    return isPlainPath(node.object) && isPlainPath(node.property);
  if (node.type === 'BinaryExpression') return isPlainPath(node.left) && isPlainPath(node.right);
  return ['Identifier', 'PrivateIdentifier', 'Literal', 'ThisExpression'].includes(node.type);
}
