import { PlatformError } from '../contract/errors.ts';
import type { GameResult, RunRequest } from '../contract/run.ts';
import type { Failure } from '../judge/evidence.ts';
import { plainRun, refuseIfUnusable } from '../session/prepare.ts';
import type { Outcome, Session } from '../session/session.ts';
import { settleAll } from '../system/lists.ts';
import type { Game } from './games.ts';
import { MOST_INPUT_LENGTH } from './pace.ts';
import { labelOf, type Side } from './sides.ts';

/** About what a process takes to start. */
const START_MS = 100;
const PART_COUNT = 8;
const LEAST_PATIENCE_MS = 1000;
const PATIENCE_IN_GAMES = 3;

export type Played = GameResult<Failure>;

/** How games are played. */
export interface Setup {
  session: Session;
  /** Whether games may share a process or a page. */
  isShared: boolean;
  /** In the place of the scene's own. The games' inputs end there too. */
  lastStep?: number;
  /** A run that stalls for a few games' time counts as a hang, until it is confirmed at the full timeout. */
  isImpatient?: boolean;
}

/** Gives each game's result. Rejects with a PlatformError if the platform breaks. */
export function playAll(setup: Setup, side: Side, games: readonly Game[]): Promise<Played[]> {
  if (!setup.isShared || games.length < 2)
    return settleAll(games.map((game) => playAlone(setup, side, game)));
  const length = games.reduce((sum, { inputs = '' }) => sum + inputs.length, 0);
  return (length > MOST_INPUT_LENGTH ? playInParts : playTogether)(setup, side, games);
}

/** The very run that `verify` and `explain` make of this game. */
export async function playAlone(setup: Setup, side: Side, { seed, inputs }: Game): Promise<Played> {
  const { result, failure, durationMs } = await run(setup, side, { seed, inputs });
  return { result, failure, durationMs: durationMs + START_MS };
}

async function playTogether(setup: Setup, side: Side, games: readonly Game[]): Promise<Played[]> {
  const { games: played, failure } = await run(setup, side, {
    seeds: games.map(({ seed }) => seed),
    inputs: games[0]?.inputs && games.map(({ inputs }) => inputs).join('\n'),
  });
  if (played) {
    const rest = await playAll({ ...setup, isShared: false }, side, games.slice(played.length));
    return [...(played as Played[]), ...rest];
  }
  // An exit or a hang takes the other games' results with it.
  const isImpatient = setup.isImpatient === true || failure?.kind === 'hang';
  const apart = await playInParts({ ...setup, isImpatient }, side, games);
  const isAccountedFor = apart.some((game) => game.failure?.kind === failure?.kind);
  return isAccountedFor ? apart : apart.with(-1, { failure });
}

async function playInParts(setup: Setup, side: Side, games: readonly Game[]): Promise<Played[]> {
  const size = Math.ceil(games.length / PART_COUNT);
  const parts = Array.from({ length: PART_COUNT }, (_, index) =>
    playAll(setup, side, games.slice(index * size, (index + 1) * size)),
  );
  return (await settleAll(parts)).flat();
}

async function run(setup: Setup, side: Side, games: RunRequest): Promise<Outcome> {
  const { session, lastStep, isImpatient } = setup;
  const { scene, platform, conditions, durationMs } = side;
  const patienceMs = Math.max(LEAST_PATIENCE_MS, PATIENCE_IN_GAMES * durationMs);
  const outcome = await session.run({
    ...plainRun(scene, platform),
    conditions,
    lastStep,
    timeoutMs: isImpatient ? patienceMs : undefined,
    seed: undefined,
    ...games,
  });
  refuseIfUnusable(scene, outcome);
  const { failure } = outcome;
  if (failure?.kind === 'platform' || failure?.kind === 'unapplied')
    throw new PlatformError(`${labelOf(side)}: ${failure.message}`, failure.remedy);
  return outcome;
}
