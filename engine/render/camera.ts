import { SCREEN, type Colour, type Point } from './draw.ts';
import { cross, dot, minus, unit } from './points.ts';

export interface Camera {
  readonly eye: Point;
  readonly target: Point;
  /** How much of the world, at the target, fits from the screen's top to its bottom. */
  readonly height: number;
  readonly sky: Colour;
  /** Fills everything below the horizon. */
  readonly ground?: Colour;
  /** The colour of the shadows that solids cast on the plane y = 0. */
  readonly shadow?: Colour;
}

export interface Lens {
  readonly eye: Point;
  readonly horizonY: number;
  /** Screen x and y, and pixels to a metre there, which is negative behind the eye. */
  project(point: Point): Point;
}

/** Looks straight at the x-y plane. */
export function flatCamera(x: number, y: number, height: number, sky: Colour): Camera {
  return { eye: [x, y, height * 100], target: [x, y, 0], height, sky };
}

export function lensOf({ eye, target, height }: Camera): Lens {
  const sight = minus(target, eye);
  const forward = unit(sight);
  const right = unit(cross(forward, [0, 1, 0]));
  const up = cross(right, forward);
  const focal = (SCREEN.height * dot(sight, forward)) / height;
  return {
    eye,
    horizonY: SCREEN.height / 2 + (focal * forward[1]) / up[1],
    project(point) {
      const offset = minus(point, eye);
      const scale = focal / dot(offset, forward);
      return [
        SCREEN.width / 2 + dot(offset, right) * scale,
        SCREEN.height / 2 - dot(offset, up) * scale,
        scale,
      ];
    },
  };
}
