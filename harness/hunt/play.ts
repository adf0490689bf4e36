import { PlatformError } from '../contract/errors.ts';
import type { GameResult, RunRequest } from '../contract/run.ts';
import type { Failure } from '../judge/evidence.ts';
import { plainRun, refuseIfUnusable } from '../session/prepare.ts';
import type { Outcome, Session } from '../session/session.ts';
import { settleAll } from '../system/lists.ts';
import type { Game } from './games.ts';
import { labelOf, type Side } from './sides.ts';

/** About what a process takes to start. */
const START_MS = 100;

export interface Played extends GameResult<Failure> {
  /** What one more game like it would take. */
  durationMs?: number;
}

export interface Table {
  session: Session;
  /** Whether games may share a process or a page. */
  isShared: boolean;
  /** In the place of the scene's own. The games' inputs end there too. */
  lastStep?: number;
}

/** Gives each game's result. Rejects with a PlatformError if the platform breaks. */
export function playAll(table: Table, side: Side, games: readonly Game[]): Promise<Played[]> {
  return table.isShared && games.length > 1
    ? playTogether(table, side, games)
    : settleAll(games.map((game) => playAlone(table, side, game)));
}

/** The very run that `verify` and `explain` make of this game. */
export async function playAlone(table: Table, side: Side, { seed, inputs }: Game): Promise<Played> {
  const { result, failure, durationMs } = await run(table, side, { seed, inputs });
  return { result, failure, durationMs: durationMs + START_MS };
}

async function playTogether(table: Table, side: Side, games: readonly Game[]): Promise<Played[]> {
  const {
    games: played,
    failure,
    durationMs,
  } = await run(table, side, {
    seeds: games.map(({ seed }) => seed),
    inputs: games[0]?.inputs && games.map(({ inputs }) => inputs).join('\n'),
  });
  if (played) {
    const rest = await playAll({ ...table, isShared: false }, side, games.slice(played.length));
    const share = durationMs / played.length;
    return [...(played as Played[]).map((game) => ({ ...game, durationMs: share })), ...rest];
  }
  // A hang or an exit takes the other games' results with it.
  const alone = await playAll({ ...table, isShared: false }, side, games);
  const isAccountedFor = alone.some((game) => game.failure?.kind === failure?.kind);
  return isAccountedFor ? alone : alone.with(-1, { failure });
}

async function run({ session, lastStep }: Table, side: Side, games: RunRequest): Promise<Outcome> {
  const { scene, platform, conditions } = side;
  const outcome = await session.run({
    ...plainRun(scene, platform),
    conditions,
    lastStep,
    seed: undefined,
    ...games,
  });
  refuseIfUnusable(scene, outcome);
  const { failure } = outcome;
  if (failure?.kind === 'platform' || failure?.kind === 'unapplied')
    throw new PlatformError(`${labelOf(side)}: ${failure.message}`, failure.remedy);
  return outcome;
}
