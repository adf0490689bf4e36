import type { FloatPose } from '../model/float-pose.ts';
import type { Point } from './draw.ts';

export const ORIGIN: Point = [0, 0, 0];

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Point, factor: number): Point => [
  a[0] * factor,
  a[1] * factor,
  a[2] * factor,
];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const unit = (a: Point): Point => times(a, 1 / Math.sqrt(dot(a, a)));

/** The rotation need not have length 1, as one blended between two steps does not. */
export function rotated({ rotation: { x, y, z, w } }: FloatPose, point: Point): Point {
  const axis: Point = [x, y, z];
  const twice = times(cross(axis, point), 2 / (dot(axis, axis) + w * w));
  return plus(plus(point, times(twice, w)), cross(axis, twice));
}

export function placed(pose: FloatPose, point: Point): Point {
  return plus(rotated(pose, point), [pose.position.x, pose.position.y, pose.position.z]);
}
