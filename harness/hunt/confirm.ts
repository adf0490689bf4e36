import { lastStepOf } from '../contract/definition.ts';
import { definitionOf } from '../session/prepare.ts';
import type { Session } from '../session/session.ts';
import { settleAll, unique } from '../system/lists.ts';
import type { Game } from './games.ts';
import { playAlone, type Played } from './play.ts';
import type { Pair } from './sides.ts';
import { findSymptom, keyOf, lacksStep, type Symptom } from './symptom.ts';

/** Enough to tell a steady fault from most that come by chance. */
export const FIRST_ROUNDS = 3;

/** For a fault that was seen, and did not come back at once. */
export const PATIENT_ROUNDS = 20;

/** A fault that fresh processes have shown. */
export interface Find {
  game: Game;
  /** The same side twice, if it differs from itself. */
  pair: Pair;
  symptom: Symptom;
  /** Two runs may well miss it. */
  isByChance: boolean;
}

type Round = [Played, Played];

/** Plays the game on both sides, a process to each run, until it shows a fault or the rounds are spent. */
export async function confirm(
  session: Session,
  pair: Pair,
  game: Game,
  mostRounds: number,
  lastStep?: number,
): Promise<Find | undefined> {
  const setup = { session, isShared: false, lastStep };
  const playRound = (): Promise<Round> =>
    settleAll(pair.map((side) => playAlone(setup, side, game))) as Promise<Round>;
  const rounds = [await playRound()];
  // Each hang costs a timeout.
  const hangs = rounds.flat().some(({ failure }) => failure?.kind === 'hang');
  for (;;) {
    if (!hangs) rounds.push(...(await settleAll([playRound(), playRound()])));
    const find = judgeRounds(pair, game, rounds);
    if (find && lacksStep(find.symptom))
      find.symptom.step = lastStep ?? lastStepOf(definitionOf(pair[0].scene));
    if (find || rounds.length >= mostRounds) return find;
  }
}

function judgeRounds(pair: Pair, game: Game, rounds: Round[]): Find | undefined {
  for (const [index, side] of pair.entries()) {
    const runs = rounds.flatMap((round) => round[index] ?? []);
    const first = runs.find(({ result }) => result);
    const symptom = first && earliest(runs.map((run) => findSymptom(first, run)));
    if (side.variation !== 'plain' || !symptom) continue;
    const isByChance = unique(runs.map(keyOf)).length < runs.length;
    return { game, pair: [side, side], symptom, isByChance: isByChance || 'crash' in symptom };
  }
  const symptoms = rounds.map((round) => findSymptom(...round));
  const symptom = earliest(symptoms);
  return symptom && { game, pair, symptom, isByChance: symptoms.includes(undefined) };
}

function earliest(symptoms: (Symptom | undefined)[]): Symptom | undefined {
  return symptoms.filter((symptom) => symptom !== undefined).sort((a, b) => a.step - b.step)[0];
}
