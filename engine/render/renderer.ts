import type { Frame } from 'samesim';
import { Fixed } from '../math/fixed.ts';
import type { Id } from '../model/data.ts';
import type { FloatPose } from '../model/float-pose.ts';
import type { World } from '../world/world.ts';
import { toPoint, type Colour, type Draw, type Point } from './draw.ts';
import type { Figure, Placed } from './figure.ts';
import { paint } from './paint.ts';
import { ORIGIN, placed } from './points.ts';

const UNMOVED: FloatPose = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
const TRAIL_SECONDS = 0.3;

/** Everything that lives on the render clock. It reads the world and never writes to it. */
export class Renderer {
  /** The last frame's draws. */
  draws: readonly Draw[] = [];
  private seconds = 0;
  private trails = new Map<Id, { point: Point; seconds: number }[]>();
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  /** Folds render and ui, places each draw between the last two steps, and paints if there is a canvas. */
  frame({ dt, alpha, canvas }: Frame): Placed[] {
    this.seconds += dt;
    this.draws = this.world.present('render', 'ui').draws;
    const figures = this.draws.map((draw) => this.place(draw, alpha));
    for (const id of this.trails.keys()) if (!this.world.pool.has(id)) this.trails.delete(id);
    if (canvas) paint(canvas, this.world.game.camera, figures);
    return figures;
  }

  private place(draw: Draw, alpha: number): Placed {
    const pose =
      'on' in draw && draw.on !== undefined ? this.poseBetweenSteps(draw.on, alpha) : UNMOVED;
    if (draw.type === 'solid') return { figure: this.solid(draw.on, draw.colour), pose };
    if (draw.type !== 'trail') return { figure: draw, pose };
    // A paused game's frames all have the same time, and each replaces the last one's point.
    const recent = (this.trails.get(draw.on) ?? []).filter(
      ({ seconds }) => seconds > this.seconds - TRAIL_SECONDS && seconds < this.seconds,
    );
    recent.push({ point: placed(pose, ORIGIN), seconds: this.seconds });
    this.trails.set(draw.on, recent);
    return {
      figure: {
        type: 'path',
        points: recent.map(({ point }) => point),
        colour: draw.colour,
        width: 2,
      },
      pose: UNMOVED,
    };
  }

  private solid(id: Id, colour: Colour): Figure {
    const shape = this.world.things.shapeOf(id);
    if (!shape)
      throw new Error(
        `Thing ${id} is drawn as a solid, and has no shape. Give its kind one, or draw a disc or a block on it.`,
      );
    if (shape.type === 'ball') return { type: 'ball', radius: Fixed.toFloat(shape.radius), colour };
    return { type: 'block', centre: ORIGIN, half: toPoint(shape.half), colour };
  }

  private poseBetweenSteps(id: Id, alpha: number): FloatPose {
    const { pool } = this.world;
    const { position: from, rotation: a } = pool.read(id, pool.previous);
    const { position: to, rotation: b } = pool.read(id);
    const mix = (before: number, after: number): number => before + (after - before) * alpha;
    // A rotation and its negation are the same, and blending toward the farther one would pass through zero.
    const sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    return {
      position: { x: mix(from.x, to.x), y: mix(from.y, to.y), z: mix(from.z, to.z) },
      rotation: {
        x: mix(a.x, sign * b.x),
        y: mix(a.y, sign * b.y),
        z: mix(a.z, sign * b.z),
        w: mix(a.w, sign * b.w),
      },
    };
  }
}
