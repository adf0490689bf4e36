import type { Game } from './model/game.ts';
import type { Entry } from './model/stage.ts';

/**
 * Which of the files that mark a build as unfinished have loaded, and what `stub` is called in this bundle. These are facts
 * about the build and not state of a run: a hole that is never reached runs no code, but its import always does.
 */
const imported: { stubName?: string; debug?: true } = {};

export function noteStubImported(name: string): void {
  imported.stubName = name;
}

export function noteDebugImported(): void {
  imported.debug = true;
}

/** Lists the build's holes, reached or not. It is empty only when nothing imports `stub` or a debug probe. */
export function holesOf({ pipeline: { entries } }: Game): string[] {
  return [
    ...(imported.stubName === undefined ? [] : stubsIn(entries, imported.stubName)),
    ...(imported.debug ? probesIn(entries) : []),
  ];
}

/** A running game has only its behaviours' own text. The index has the helpers' too. */
function stubsIn(entries: readonly Entry[], stubName: string): string[] {
  const named = entries.filter(
    ({ part }) =>
      part.type === 'behaviour' &&
      String(part.run)
        .match(/[\w$]+(?=\()/g)
        ?.includes(stubName),
  );
  if (named.length === 0) return ['stub() in a helper, which `npx samesim index holes` names'];
  return named.map(({ path }) => `stub() in ${path}`);
}

function probesIn(entries: readonly Entry[]): string[] {
  const named = entries.flatMap(({ part, path }) =>
    part.type === 'behaviour'
      ? (part.probes ?? []).map(({ kind }) => `${kind} probe on ${path}`)
      : [],
  );
  return named.length > 0 ? named : ['a debug probe that is not in the pipeline'];
}
