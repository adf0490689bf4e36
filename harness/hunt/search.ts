import { lastStepOf } from '../contract/definition.ts';
import type { Shard } from '../judge/merge/shard.ts';
import { definitionOf } from '../session/prepare.ts';
import { settleAll, type NonEmpty } from '../system/lists.ts';
import { confirm, FIRST_ROUNDS, PATIENT_ROUNDS, type Find } from './confirm.ts';
import type { Game, GameSource } from './games.ts';
import { Pace } from './pace.ts';
import { playAll, type Played, type Setup } from './play.ts';
import { pairUp, type Pair, type Side } from './sides.ts';
import { findSymptom, keyOf, type Symptom } from './symptom.ts';

const MOST_COUNTED_RESULTS = 1_000_000;
/** Each costs dozens of processes, and the exit code is settled by the first. */
const MOST_UNCONFIRMED = 3;

export interface Budget {
  /** Over all the shards. */
  tries: number;
  /** On the clock of `performance.now`. */
  endMs: number;
  shard: Shard;
}

/** A fault as a batch showed it. */
export interface Sighting {
  game: Game;
  pair: Pair;
  symptom: Symptom;
}

interface Batch {
  games: Game[];
  played: Map<Side, Played[]>;
  setup: Setup;
}

/** Plays games in batches, and gives the first, by number, whose fault fresh processes show too. */
export class Search {
  /** Each was played on every side. */
  gameCount = 0;
  sharedGameCount = 0;
  readonly results = new Set<string>();
  readonly unconfirmed: Sighting[] = [];
  /** A game that came out otherwise after other games than in a fresh process. */
  leak: Sighting | undefined;
  setup: Setup;
  private readonly sides: NonEmpty<Side>;
  private readonly source: GameSource;
  private readonly budget: Budget;

  constructor(setup: Setup, sides: NonEmpty<Side>, source: GameSource, budget: Budget) {
    this.setup = setup;
    this.sides = sides;
    this.source = source;
    this.budget = budget;
  }

  async run(first: Game, onBatch: () => void): Promise<Find | undefined> {
    const { tries, endMs, shard } = this.budget;
    const { setup } = this;
    const total = Math.floor((tries - shard.index) / shard.count) + 1;
    const pace = new Pace(lastStepOf(definitionOf(this.sides[0].scene)), first.inputs?.length ?? 0);
    // One more than fills the jobs, so that none is idle while inputs are made.
    const lanes = Math.ceil(setup.session.project.jobs / this.sides.length) + 1;
    const running: Promise<Batch>[] = [];
    const startMs = performance.now();
    let started = this.gameCount;
    const hasMore = (): boolean => started < total && (started === 0 || performance.now() < endMs);
    try {
      for (;;) {
        // A scene that fails at once should not have a second batch to wait for.
        while (hasMore() && running.length < (this.gameCount === 0 ? 1 : lanes)) {
          const nowMs = performance.now();
          const size = Math.min(total - started, pace.nextSize(nowMs - startMs, endMs - nowMs));
          const numbers = Array.from({ length: size }, () => shard.index + shard.count * started++);
          const batch = this.start(numbers, pace);
          batch.catch(() => undefined);
          running.push(batch);
        }
        const batch = await running.shift();
        if (!batch) return undefined;
        const find = await this.inspect(batch);
        onBatch();
        if (find || this.unconfirmed.length >= MOST_UNCONFIRMED) return find;
        if (this.setup !== setup) break;
      }
    } finally {
      await Promise.allSettled(running);
    }
    return this.run(first, onBatch);
  }

  private async start(numbers: number[], pace: Pace): Promise<Batch> {
    const { setup } = this;
    const startMs = performance.now();
    const games = await this.source.make(setup.session, numbers);
    const played = await this.play(setup, this.sides, games);
    const sums = [...played.values()].map((results) =>
      results.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0),
    );
    const wallMs = performance.now() - startMs;
    const playingMs = setup.isShared ? Math.max(...sums) : wallMs;
    pace.note({ size: games.length, playingMs, wallMs });
    return { games, played, setup };
  }

  /** The desktop's second run goes backwards, so that state which one game leaves to the next shows as a difference. */
  private async play(setup: Setup, sides: Side[], games: Game[]): Promise<Batch['played']> {
    const playOn = async (side: Side): Promise<[Side, Played[]]> =>
      side === this.sides[1]
        ? [side, (await playAll(setup, side, games.toReversed())).reverse()]
        : [side, await playAll(setup, side, games)];
    return new Map(await settleAll(sides.map(playOn)));
  }

  private async inspect(batch: Batch): Promise<Find | undefined> {
    const { games, played, setup } = batch;
    const pairs = pairUp(this.sides);
    let find: Find | undefined;
    let count = 0;
    for (const [index, game] of games.entries()) {
      const [sighting] = pairs.flatMap((pair) => {
        const symptom = symptomIn(played, pair, index);
        return symptom ? [{ game, pair, symptom }] : [];
      });
      find = sighting && (await this.pursue(sighting, batch));
      // The whole batch is played again, a process to each game.
      if (this.setup !== setup) return undefined;
      count++;
      if (find || this.unconfirmed.length >= MOST_UNCONFIRMED) break;
    }
    this.gameCount += count;
    if (setup.isShared) this.sharedGameCount += count;
    for (const result of played.get(this.sides[0])?.slice(0, count) ?? [])
      if (this.results.size < MOST_COUNTED_RESULTS) this.results.add(keyOf(result));
    return find;
  }

  private async pursue(sighting: Sighting, { games, setup }: Batch): Promise<Find | undefined> {
    const { game, pair } = sighting;
    const atOnce = await confirm(setup.session, pair, game, FIRST_ROUNDS);
    if (atOnce) return atOnce;
    const again = setup.isShared && (await this.play(setup, pair, games));
    if (again && symptomIn(again, pair, games.indexOf(game))) {
      this.leak = sighting;
      this.setup = { ...setup, isShared: false };
      return undefined;
    }
    const find = await confirm(setup.session, pair, game, PATIENT_ROUNDS);
    if (!find) this.unconfirmed.push(sighting);
    return find && { ...find, isByChance: true };
  }
}

function symptomIn(played: Batch['played'], pair: Pair, index: number): Symptom | undefined {
  const [reference = {}, other = {}] = pair.map((side) => played.get(side)?.[index]);
  return findSymptom(reference, other);
}
