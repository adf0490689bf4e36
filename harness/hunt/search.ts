import { lastStepOf } from '../contract/definition.ts';
import type { Shard } from '../judge/merge/shard.ts';
import { definitionOf } from '../session/prepare.ts';
import { settleAll, type NonEmpty } from '../system/lists.ts';
import { confirm, FIRST_ROUNDS, PATIENT_ROUNDS, type Find } from './confirm.ts';
import type { Game, GameSource } from './games.ts';
import { Pace } from './pace.ts';
import { playAll, type Played, type Table } from './play.ts';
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
  table: Table;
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
  table: Table;
  private readonly sides: NonEmpty<Side>;
  private readonly source: GameSource;
  private readonly budget: Budget;

  constructor(table: Table, sides: NonEmpty<Side>, source: GameSource, budget: Budget) {
    this.table = table;
    this.sides = sides;
    this.source = source;
    this.budget = budget;
  }

  async run(first: Game, onBatch: () => void): Promise<Find | undefined> {
    const { tries, endMs, shard } = this.budget;
    const { table } = this;
    const total = Math.floor((tries - shard.index) / shard.count) + 1;
    const pace = new Pace(lastStepOf(definitionOf(this.sides[0].scene)), first.inputs?.length ?? 0);
    // One more than fills the jobs, so that none is idle while inputs are made.
    const lanes = Math.ceil(table.session.project.jobs / this.sides.length) + 1;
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
        if (this.table !== table) break;
      }
    } finally {
      await Promise.allSettled(running);
    }
    return this.run(first, onBatch);
  }

  private async start(numbers: number[], pace: Pace): Promise<Batch> {
    const { table } = this;
    const startMs = performance.now();
    const games = await this.source.make(table.session, numbers);
    const played = await this.play(table, this.sides, games);
    const sums = [...played.values()].map((results) =>
      results.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0),
    );
    const wallMs = performance.now() - startMs;
    const playingMs = table.isShared ? Math.max(...sums) : wallMs;
    pace.note({ size: games.length, playingMs, wallMs });
    return { games, played, table };
  }

  /** The desktop's second run goes backwards, so that state which one game leaves to the next shows as a difference. */
  private async play(table: Table, sides: Side[], games: Game[]): Promise<Batch['played']> {
    const playOn = async (side: Side): Promise<[Side, Played[]]> =>
      side === this.sides[1]
        ? [side, (await playAll(table, side, games.toReversed())).reverse()]
        : [side, await playAll(table, side, games)];
    return new Map(await settleAll(sides.map(playOn)));
  }

  private async inspect(batch: Batch): Promise<Find | undefined> {
    const { games, played, table } = batch;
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
      if (this.table !== table) return undefined;
      count++;
      if (find || this.unconfirmed.length >= MOST_UNCONFIRMED) break;
    }
    this.gameCount += count;
    if (table.isShared) this.sharedGameCount += count;
    for (const result of played.get(this.sides[0])?.slice(0, count) ?? [])
      if (this.results.size < MOST_COUNTED_RESULTS) this.results.add(keyOf(result));
    return find;
  }

  private async pursue(sighting: Sighting, { games, table }: Batch): Promise<Find | undefined> {
    const { game, pair } = sighting;
    const atOnce = await confirm(table.session, pair, game, FIRST_ROUNDS);
    if (atOnce) return atOnce;
    const again = table.isShared && (await this.play(table, pair, games));
    if (again && symptomIn(again, pair, games.indexOf(game))) {
      this.leak = sighting;
      this.table = { ...table, isShared: false };
      return undefined;
    }
    const find = await confirm(table.session, pair, game, PATIENT_ROUNDS);
    if (!find) this.unconfirmed.push(sighting);
    return find && { ...find, isByChance: true };
  }
}

function symptomIn(played: Batch['played'], pair: Pair, index: number): Symptom | undefined {
  const [reference = {}, other = {}] = pair.map((side) => played.get(side)?.[index]);
  return findSymptom(reference, other);
}
