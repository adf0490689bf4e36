import { UsageError } from '../../contract/errors.ts';
import { unique } from '../../system/lists.ts';
import { nearMiss } from '../../system/spelling.ts';
import type { Declaration } from '../records.ts';
import { hasName, summarize, type DeclarationSummary } from './summary.ts';

export interface GraphNode {
  /** An id, or the name of something outside the index. */
  id: string;
  /** Null for what is outside the index, such as `Math.sqrt`. */
  declaration: DeclarationSummary | null;
  calls: Edge[];
  calledBy: Edge[];
  /** What is named without being called, such as a function that is passed on. */
  uses: Edge[];
  usedBy: Edge[];
}

/** The place is that of the other declaration, and is absent if that is outside the index. */
export type Edge = Pick<Declaration, 'id' | 'name'> & Partial<Pick<Declaration, 'file' | 'line'>>;

/** One node for each declaration with this id or name. Each stands for those inside it too. */
export function graph(declarations: readonly Declaration[], wanted: string): GraphNode[] {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const toEdge = (id: string): Edge => {
    const { name = id, file, line } = byId.get(id) ?? {};
    return file === undefined ? { id, name } : { id, name, file, line };
  };
  return idsOf(declarations, wanted).map((id) => {
    const declaration = byId.get(id);
    const inside = declarations.filter((other) => declaration && isWithin(other, declaration));
    const ids = new Set([id, ...inside.map((other) => other.id)]);
    // A call of itself is worth knowing, and its members' calls of each other are not.
    const isEdge = (from: string, to: string): boolean =>
      ids.has(from) !== ids.has(to) || (from === id && to === id);
    const outgoing = (key: 'callees' | 'uses'): Edge[] =>
      unique(inside.flatMap((from) => from[key].filter((to) => isEdge(from.id, to))))
        .sort()
        .map(toEdge);
    const incoming = (key: 'callees' | 'uses'): Edge[] =>
      declarations
        .filter((from) => from[key].some((to) => ids.has(to) && isEdge(from.id, to)))
        .map((from) => toEdge(from.id));
    return {
      id,
      declaration: declaration ? summarize(declaration) : null,
      calls: outgoing('callees'),
      calledBy: incoming('callees'),
      uses: outgoing('uses'),
      usedBy: incoming('uses'),
    };
  });
}

function idsOf(declarations: readonly Declaration[], wanted: string): string[] {
  const idsWith = (test: (declaration: Declaration) => boolean): string[] =>
    declarations.filter(test).map(({ id }) => id);
  const ids = [
    idsWith(({ id }) => id === wanted || id === `${wanted}#`),
    idsWith((declaration) => hasName(declaration, wanted)),
    declarations.some(({ callees }) => callees.includes(wanted)) ? [wanted] : [],
  ].find((found) => found.length > 0);
  if (ids) return ids;
  const names = declarations.flatMap(({ name }) => name || []);
  const meant = nearMiss(wanted, names);
  throw new UsageError(
    `The code that the scenes reach neither declares nor calls ${JSON.stringify(wanted)}. ` +
      (meant === undefined
        ? 'Look for it with `npx samesim index find WORDS`.'
        : `Did you mean "${meant}"?`),
  );
}

function isWithin(inner: Declaration, outer: Declaration): boolean {
  if (inner.file !== outer.file) return false;
  return inner === outer || outer.kind === 'module' || inner.name.startsWith(`${outer.name}.`);
}
