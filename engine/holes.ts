import type { Game } from './model/game.ts';

/**
 * What `stub` is called in this bundle, once its module has loaded. This is a fact about the build and not state of a run:
 * a hole that is never reached runs no code, but its import always does.
 */
const stubNames = new Set<string>();

export function noteStubImported(name: string): void {
  stubNames.add(name);
}

/** Lists the build's holes, reached or not. It is empty only when nothing imports `stub`. */
export function holesOf({ pipeline }: Game): string[] {
  if (stubNames.size === 0) return [];
  const callsStub = (source: string): boolean =>
    source.match(/[\w$]+(?=\()/g)?.some((name) => stubNames.has(name)) === true;
  const named = pipeline.entries.filter(
    ({ part }) => part.type === 'behaviour' && callsStub(String(part.run)),
  );
  if (named.length === 0)
    return ['stub() outside any behaviour: search for imports of engine/stub.ts'];
  return named.map(({ path }) => `stub() in ${path}`);
}
