import { lastStepOf } from '../contract/definition.ts';
import { UsageError } from '../contract/errors.ts';
import { mix32, SeededRandom } from '../probe/random.ts';
import type { Project } from '../project/project.ts';
import { plainRun, refuseIfUnusable, type PreparedScene } from '../session/prepare.ts';
import type { Session } from '../session/session.ts';
import { mutateReplay } from './mutate.ts';

/** Many generators of random numbers take only a positive int32 below this prime. */
const SEED_MODULUS = 0x7fff_ffff;

export interface Game {
  /** From 1, over all the shards. */
  number: number;
  seed: number;
  /** Each step's input as JSON, one a line. Absent if the scene has no way to make any. */
  inputs?: string;
}

/** Makes up games. Each follows from the hunt's seed and its own number alone. */
export class GameSource {
  /** Cleared when the generator has given two answers to the same random numbers. */
  isRepeatable = true;
  private readonly scene: PreparedScene;
  private readonly huntSeed: number;
  private readonly replay: string[] | undefined;
  private readonly replaySeed: number | undefined;
  /** That of every game. */
  private readonly givenSeed: number | undefined;
  private readonly isReplayNamed: boolean;
  private readonly usesGenerator: boolean;

  /** A replay that the call names takes the place of both the scene's own and its generator. */
  constructor(scene: PreparedScene, { seed, substitutes }: Project) {
    this.scene = scene;
    this.huntSeed = seed;
    this.replay = scene.inputs ? atOwnLength(scene, scene.inputs.split('\n')) : undefined;
    this.replaySeed = scene.seed ?? scene.definition?.replaySeed;
    this.isReplayNamed = substitutes?.replayPath !== undefined;
    this.givenSeed = this.isReplayNamed ? scene.seed : substitutes?.seed;
    this.usesGenerator = !this.isReplayNamed && scene.definition?.makesInputs === true;
  }

  async make(session: Session, numbers: readonly number[]): Promise<Game[]> {
    const drafts = numbers.map((number) => this.draft(number));
    const waiting = drafts.filter(({ game }) => this.usesGenerator && game.inputs === undefined);
    const inputSeeds = waiting.map(({ inputSeed }) => inputSeed);
    const made = await this.generate(session, inputSeeds);
    waiting.forEach(({ game }, index) => (game.inputs = made[index]));
    return drafts.map(({ game }) => game);
  }

  private draft(number: number): { game: Game; inputSeed: number } {
    const random = new SeededRandom(mix32(this.huntSeed) ^ mix32(~number));
    const anySeed = random.between(1, SEED_MODULUS - 1);
    const inputSeed = random.between(0, 0xffff_ffff);
    const replay = this.usesGenerator && random.fraction() < 0.5 ? undefined : this.replay;
    // A recording gets far only in the world that it was played in.
    const ownSeed = replay && random.fraction() < 0.5 ? this.replaySeed : undefined;
    const seed = this.givenSeed ?? ownSeed ?? anySeed;
    // A player's own game is the likeliest of all to show the fault.
    const isAsPlayed = this.isReplayNamed && number === 1;
    const lines = replay && !isAsPlayed ? mutateReplay(replay, random) : replay;
    return { game: { number, seed, inputs: lines?.join('\n') }, inputSeed };
  }

  /** In a process of its own, so that every side gets the same inputs whatever the generator does. */
  private async generate(session: Session, seeds: number[]): Promise<string[]> {
    if (seeds.length === 0) return [];
    const { scene } = this;
    const outcome = await session.run({
      ...plainRun(scene, scene.loading.desktop),
      inputs: undefined,
      inputSeeds: [...seeds, ...seeds.slice(0, 1)],
    });
    refuseIfUnusable(scene, outcome);
    const { madeInputs, failure } = outcome;
    if (!madeInputs) {
      const place = failure?.stack?.[0] ? ` (${failure.stack[0]})` : '';
      throw new UsageError(
        `${scene.file}: its inputs could not be made: ${failure?.message}${place}. ` +
          'inputs(random, step) runs by itself, with no game created.',
      );
    }
    this.isRepeatable &&= madeInputs[0] === madeInputs.at(-1);
    return madeInputs;
  }
}

/** A dump ends where the player stopped, and a saved replay must end with the scene. */
function atOwnLength({ loading: { definition } }: PreparedScene, lines: string[]): string[] {
  const length = definition ? lastStepOf(definition) : lines.length;
  return Array.from({ length }, (_, index) => lines[index % lines.length] ?? 'null');
}
