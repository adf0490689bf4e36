import type { Fixed } from '../math/fixed.ts';
import { Quat } from '../math/quat.ts';
import { Rng } from '../math/rng.ts';
import { Vec3 } from '../math/vec3.ts';
import { box } from '../model/body.ts';
import { despawn, spawn } from '../model/command.ts';
import type { Id } from '../model/data.ts';
import type { EngineStage } from '../model/stage.ts';
import type { System, SystemContext } from '../model/system.ts';
import { thing } from '../model/thing.ts';
import { cut, type CutRequest, type Piece } from './cut.ts';
import { Shatter } from './signals.ts';

export const Debris = thing<{ material: string; born: bigint }>('debris');

type Request = CutRequest & { readonly id: Id; readonly material: string; readonly burst: Fixed };

interface Task {
  readonly request: Request;
  readonly finished: Promise<unknown>;
  /** Set when the job ends. It gives the pieces, or throws what the job threw. */
  outcome?: () => Piece[];
}

const PIECES = { low: 2, high: 4 };

/** The engine stage that takes `Shatter`, cuts the box in a job, and swaps it for `Debris` in a later step. It goes after `physics()`. */
export function fracture(): EngineStage {
  return {
    type: 'engine',
    name: 'fracture',
    consumes: [Shatter],
    emits: [],
    start: (world) => new Fractures(world),
  };
}

class Fractures implements System {
  /** In request order, whatever order the jobs end in. */
  private tasks: Task[] = [];
  private readonly world: SystemContext;

  constructor(world: SystemContext) {
    this.world = world;
  }

  pending(): Promise<unknown> | undefined {
    const running = this.tasks.filter(({ outcome }) => !outcome).map(({ finished }) => finished);
    return running.length > 0 ? Promise.all(running) : undefined;
  }

  run(): void {
    const breaking = new Set(this.tasks.map(({ request }) => request.id));
    for (const { request, outcome } of this.tasks) if (outcome) this.replace(request, outcome());
    this.tasks = this.tasks.filter(({ outcome }) => !outcome);
    for (const { to, payload } of this.world.mail.all(Shatter)) {
      if (to === null)
        throw new Error('Shatter was broadcast. Send it to the one thing that breaks.');
      if (!breaking.has(to)) this.request(to, payload);
      breaking.add(to);
    }
  }

  save(): Request[] {
    return this.tasks.map(({ request }) => request);
  }

  /** Cutting is pure, so the requests are enough. Jobs of the abandoned timeline end in tasks that nothing holds. */
  restore(requests: Request[]): void {
    this.tasks = requests.map((request) => ({
      request,
      finished: Promise.resolve(),
      outcome: () => cut(request),
    }));
  }

  private request(id: Id, { material, burst }: { material: string; burst: Fixed }): void {
    const { world } = this;
    if (!world.things.kindOf(id)) return;
    const shape = world.things.shapeOf(id);
    if (shape?.type !== 'box')
      throw new Error(`Thing ${id} was sent Shatter, and only a body that is a box can break.`);
    const [seed, rng] = Rng.next(world.rng);
    world.rng = rng;
    const request = {
      id,
      material,
      burst,
      half: shape.half,
      pieces: PIECES[world.tier],
      rng: Rng.seed(seed),
    };
    const task: Task = {
      request,
      finished: world
        .job(() => cut(request))
        .then(
          (pieces) => (task.outcome = () => pieces),
          (error: unknown) =>
            (task.outcome = () => {
              throw error;
            }),
        ),
    };
    this.tasks.push(task);
  }

  /** Pieces take the body's pose and motion of this step, not of the request's or of the last frame. */
  private replace({ id, material, burst }: Request, pieces: readonly Piece[]): void {
    const { things, bodies, commands, step } = this.world;
    if (!things.kindOf(id)) return;
    const { position, rotation = Quat.IDENTITY } = things.poseOf(id);
    const { velocity, spin } = bodies.motion(id);
    commands.push(
      despawn(id),
      ...pieces.map(({ centre, half }) => {
        const arm = Quat.rotate(rotation, centre);
        const outward = Vec3.add(Vec3.cross(spin, arm), Vec3.scale(Vec3.normalize(arm), burst));
        const body = {
          shape: box(half),
          position: Vec3.add(position, arm),
          rotation,
          velocity: Vec3.add(velocity, outward),
          spin,
        };
        return spawn(Debris, { material, born: step }, body);
      }),
    );
  }
}
