// Which reads of variables are traced. A plain local holds what a traced expression gave it, so its
// reads would only repeat that.
import { analyze, type Reference, type Variable } from 'eslint-scope';
import { KEYS } from 'eslint-visitor-keys';
import type { Identifier, Node, Program } from 'estree';

/** They give the same kind of object, or the same value, in every run. */
const STEADY_INITIALISERS = new Set([
  'ArrayExpression',
  'ArrowFunctionExpression',
  'ClassExpression',
  'FunctionExpression',
  'Literal',
  'NewExpression',
  'ObjectExpression',
]);

/** Constructors, namespaces, `undefined` and the like. */
const STEADY_GLOBAL = /^([A-Z]|undefined$|globalThis$|arguments$)/;

/**
 * By each read that is traced, the identifier whose place stands for it. That is the declaration,
 * for a variable that gets its value from a pattern, a loop or a built-in's call.
 */
export function findTracedReads(
  program: Program,
  parents: ReadonlyMap<Node, Node>,
): Map<Node, Identifier> {
  const { scopes } = analyze(program, {
    ecmaVersion: 2022,
    sourceType: 'module',
    ignoreEval: true,
    childVisitorKeys: KEYS,
  });
  const constants = new Set<Variable>(
    scopes.flatMap(({ variables }) => variables.filter(isConstant)),
  );
  const reads = new Map<Node, Identifier>();
  for (const reference of scopes.flatMap(({ references }) => references)) {
    const place = reference.isRead() && placeOf(reference, constants, parents);
    if (place) reads.set(reference.identifier as Identifier, place);
  }
  return reads;
}

function isConstant({ references }: Variable): boolean {
  const writes = references.filter((reference) => reference.isWrite());
  return writes.length <= 1 && writes.every(({ init }) => init);
}

function placeOf(
  { identifier, resolved, from }: Reference,
  constants: ReadonlySet<Variable>,
  parents: ReadonlyMap<Node, Node>,
): Identifier | undefined {
  const read = identifier as Identifier;
  const [definition] = resolved?.defs ?? [];
  if (!resolved || !definition) return STEADY_GLOBAL.test(read.name) ? undefined : read;
  const { block } = from.variableScope;
  // Across an await, which call a local belongs to is a matter of order.
  const mayOutlive = from.variableScope !== resolved.scope.variableScope || isAsync(block);
  if (!constants.has(resolved)) return mayOutlive ? read : undefined;

  const { name } = definition;
  if (definition.type === 'Variable') {
    const { id, init } = definition.node;
    if (id !== name || !init) return name;
    if (STEADY_INITIALISERS.has(init.type)) return undefined;
  } else if (definition.type === 'Parameter') {
    const isDestructured = !(definition.node.params as Node[]).includes(name);
    const isOfCallback = parents.get(definition.node)?.type === 'CallExpression';
    if (!mayOutlive && (isDestructured || isOfCallback)) return name;
  } else if (definition.type !== 'ImportBinding') return undefined;
  return mayOutlive ? read : undefined;
}

function isAsync(block: Node): boolean {
  return 'async' in block && block.async === true;
}
