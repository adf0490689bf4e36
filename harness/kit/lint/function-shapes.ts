import { createHash } from 'node:crypto';
import type { Scope, SourceCode } from 'eslint';
import type { Node } from 'estree';

/** Below these counts of syntax nodes, two functions are alike by chance. `a + (b - a) * t` with its parameters has 10. */
const LEAST_NODES = 10;
/** For a callback or a method, which has no name to import. */
const LEAST_NODES_WITHOUT_NAME = 30;

const FUNCTIONS = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/;
const ONLY_TYPES =
  /^(typeAnnotation|typeParameters|typeArguments|superTypeArguments|returnType|implements)$/;
const CASTS = /^TS(As|Satisfies|NonNull)Expression$|^TSTypeAssertion$/;
const MEANINGFUL = ['operator', 'prefix', 'kind', 'computed', 'async', 'generator', 'delegate'];

export interface FunctionShape {
  /** The same for two functions that differ only in layout, comments, types and the names that they declare. */
  hash: string;
  /** Absent for a callback. */
  name?: string;
  isExported: boolean;
  line: number;
  column: number;
  range: [number, number];
}

type Syntax = Record<string, unknown> & { type: string; range: [number, number]; parent?: Syntax };

/** The file's functions that are large enough to be worth reusing, the outer ones first. */
export function listShapes(source: SourceCode): FunctionShape[] {
  const variables = new Map<unknown, Scope.Variable>();
  for (const scope of source.scopeManager.scopes) {
    for (const variable of scope.variables) {
      for (const name of variable.identifiers) variables.set(name, variable);
      for (const { identifier } of variable.references) variables.set(identifier, variable);
    }
  }
  const blocks = new Set(source.scopeManager.scopes.map(({ block }) => block));
  return [...blocks]
    .filter(({ type }) => FUNCTIONS.test(type))
    .flatMap((block) => shapeOf(block, source, variables) ?? []);
}

function shapeOf(
  block: Node,
  { visitorKeys }: SourceCode,
  variables: Map<unknown, Scope.Variable>,
): FunctionShape | undefined {
  const root = block as unknown as Syntax;
  const holder = holderOf(root);
  const nameNode = (holder?.id ?? holder?.key ?? holder?.left ?? root.id) as Syntax | null;
  const numbers = new Map<Scope.Variable, number>();
  const spell = (node: Syntax): string => {
    const variable = variables.get(node);
    const [definition] = variable?.defs ?? [];
    if (!variable || !definition) return String(node.name);
    const declared = definition.name as unknown as Syntax;
    if (declared === nameNode || declared === root.id) return '<itself>';
    if (declared.range[0] < root.range[0] || declared.range[0] >= root.range[1])
      return (definition.node as { imported?: { name?: string } }).imported?.name ?? variable.name;
    if (!numbers.has(variable)) numbers.set(variable, numbers.size);
    return `<${numbers.get(variable)}>`;
  };

  const words: string[] = [];
  // Generated code nests deeper than the call stack goes.
  const pending: unknown[] = [root];
  let nodeCount = -1;
  while (pending.length > 0) {
    const item = withoutCasts(pending.pop());
    if (Array.isArray(item)) {
      words.push(`[${item.length}`);
      for (const part of item.toReversed()) pending.push(part);
    } else if (item) {
      const node = item as Syntax;
      nodeCount++;
      words.push(describe(node, spell));
      pending.push(...partsOf(node, visitorKeys[node.type] ?? []).reverse());
    } else words.push('');
  }

  const name = nameOf(nameNode);
  const hasThis = words.some((word) => word.startsWith('ThisExpression'));
  if (nodeCount < (name && !hasThis ? LEAST_NODES : LEAST_NODES_WITHOUT_NAME)) return undefined;
  const { line = 1, column = 0 } = ((nameNode ?? root) as unknown as Node).loc?.start ?? {};
  const hash = createHash('sha256').update(JSON.stringify(words)).digest('base64');
  return { hash, name, isExported: isExported(root), line, column, range: root.range };
}

function describe(node: Syntax, spell: (node: Syntax) => string): string {
  const { type, value, bigint, regex, optional } = node;
  const facts = MEANINGFUL.map((key) => node[key] || '');
  if (/Identifier$/.test(type)) return `name ${spell(node)}`;
  if (type === 'Literal' || type === 'JSXText')
    return `${typeof value} ${JSON.stringify(bigint ?? regex ?? value)}`;
  if (type === 'TemplateElement') return `text ${(value as { raw: string }).raw}`;
  const isOptional = optional === true && /^(Member|Call)Expression$/.test(type);
  return `${FUNCTIONS.test(type) ? 'function' : type} ${JSON.stringify([...facts, isOptional])}`;
}

function partsOf(node: Syntax, keys: readonly string[]): unknown[] {
  if (FUNCTIONS.test(node.type)) return [node.params, bodyOf(node)];
  // In `{ x }` one node may be both the key and the variable, and the key is never renamed.
  if (node.type === 'Property' && node.shorthand) return [{ ...(node.key as Syntax) }, node.value];
  // Parsers list their keys in different orders, and only TypeScript's has decorators.
  const parts = keys.filter((key) => !ONLY_TYPES.test(key) && key !== 'decorators');
  return parts.sort().map((key) => node[key]);
}

/** `{ return x; }` is the same as `x`. */
function bodyOf({ body }: Syntax): unknown {
  const { type, body: statements } = body as Syntax;
  const [only, another] = type === 'BlockStatement' ? (statements as Syntax[]) : [];
  return only?.type === 'ReturnStatement' && !another ? only.argument : body;
}

function withoutCasts(item: unknown): unknown {
  const node = item as Syntax | undefined;
  return node?.type && CASTS.test(node.type) ? withoutCasts(node.expression) : item;
}

/** The variable, property or assignment that gives a function its name. */
function holderOf({ parent }: Syntax): Syntax | undefined {
  if (parent && CASTS.test(parent.type)) return holderOf(parent);
  return parent && /Declarator|Property|Method|AssignmentExp/.test(parent.type)
    ? parent
    : undefined;
}

function nameOf(node: Syntax | null | undefined): string | undefined {
  const name = node?.name ?? (node?.property as Syntax | undefined)?.name ?? node?.value;
  return typeof name === 'string' ? name : undefined;
}

function isExported({ parent }: Syntax): boolean {
  if (!parent || FUNCTIONS.test(parent.type)) return false;
  return parent.type.startsWith('Export') || isExported(parent);
}
