import { plural } from '../system/words.ts';
import { settleAll, unique } from '../system/lists.ts';
import { confirm, FIRST_ROUNDS, PATIENT_ROUNDS, type Find } from './confirm.ts';
import { playAll, type Setup } from './play.ts';
import { commonestFirst, countChanges, padded, shrinkInputs, type Lines } from './shrink.ts';
import { findSymptom, isSameFault, lacksStep, standsStill } from './symptom.ts';

export interface Shrunk {
  find: Find;
  /** Why it may be larger than it need be. */
  shortfall?: string;
}

/** Gives the smallest game that still shows the fault in fresh processes, at the scene's full length. */
export async function shrinkFind(
  setup: Setup,
  find: Find,
  limitMs: number,
  tell: (event: string) => void,
): Promise<Shrunk> {
  const { game, pair, symptom } = find;
  if (game.inputs === undefined) return { find };
  const isBlind = lacksStep(symptom);
  if (isBlind && !canEndEarly(find))
    return {
      find,
      shortfall: 'it is not shrunk: its step is not known, and this run cannot end early',
    };
  const original = game.inputs.split('\n');
  const endMs = performance.now() + limitMs;
  let bestStep = Math.max(1, symptom.step);
  const { lines, isComplete } = await shrinkInputs(original.slice(0, bestStep), {
    test: (candidates) =>
      isBlind
        ? settleAll(candidates.map((lines) => testBlind(setup, find, lines)))
        : test(setup, find, candidates, canEndEarly(find) ? bestStep : original.length),
    hasTime: () => performance.now() < endMs,
    onSmaller(smaller) {
      bestStep = smaller.length;
      tell(`shrinking: step ${bestStep}, ${plural(countChanges(smaller), 'change')} of input`);
    },
  });

  // A replay must reach the last stamp, and the game may not survive every way of getting there.
  const endings = [
    padded(lines, original.length),
    padded(lines, original.length, commonestFirst(original)[0]),
    lines.concat(original.slice(lines.length)),
  ];
  for (const inputs of unique(endings.map((ending) => ending.join('\n')))) {
    const rounds = find.isByChance ? PATIENT_ROUNDS : FIRST_ROUNDS;
    // A stall on a busy machine may have passed for the hang, which would then come later than is said.
    const lastStep = isBlind ? lines.length : undefined;
    const shrunk = await confirm(setup.session, pair, { ...game, inputs }, rounds, lastStep);
    if (!shrunk || !isSameFault(shrunk.symptom, symptom)) continue;
    // State that one candidate left to the next may have made it look better than it is.
    const isSteady = !find.isByChance && pair[0] !== pair[1];
    if (setup.isShared && isSteady && shrunk.symptom.step > lines.length) continue;
    return {
      find: { ...shrunk, isByChance: shrunk.isByChance || find.isByChance },
      shortfall: isComplete
        ? undefined
        : `shrinking stopped after ${limitMs / 1000} s. A larger --minutes gives it more`,
    };
  }
  if (setup.isShared && !isBlind)
    return shrinkFind({ ...setup, isShared: false }, find, limitMs, tell);
  return {
    find,
    shortfall: 'the shrunk game did not show the fault again, so this is the game as it was found',
  };
}

/** Some variations spread their disturbances over the game's length, and a program may know its own. */
function canEndEarly({ pair: [, { conditions, scene }] }: Find): boolean {
  return (
    !conditions?.noise && !conditions?.restore && !conditions?.rerun && !scene.definition?.native
  );
}

/** All that is known of such a fault is that it came before the end, so each candidate ends with its inputs. */
async function testBlind(setup: Setup, find: Find, lines: Lines): Promise<number | undefined> {
  const [step] = await test({ ...setup, isImpatient: true }, find, [lines], lines.length);
  return step && lines.length;
}

async function test(
  setup: Setup,
  { game, pair, symptom }: Find,
  candidates: Lines[],
  lastStep: number,
): Promise<(number | undefined)[]> {
  const games = candidates.map((lines) => ({
    ...game,
    inputs: padded(lines, lastStep).join('\n'),
  }));
  const sides = symptom.crash?.side === 0 ? [pair[0]] : pair;
  const [references = [], others = references] = await settleAll(
    sides.map((side) => playAll({ ...setup, lastStep }, side, games)),
  );
  return references.map((reference, index) => {
    const shown = findSymptom(reference, others[index] ?? reference);
    // `explain` refuses a game in which nothing happens.
    const isUsable = shown && isSameFault(shown, symptom) && !standsStill(reference);
    return isUsable ? Math.max(1, shown.step) : undefined;
  });
}
