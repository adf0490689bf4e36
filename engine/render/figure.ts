import type { FloatPose } from '../model/float-pose.ts';
import type { Colour, Draw } from './draw.ts';

/** A draw that no longer needs the world. */
export type Figure =
  | Exclude<Draw, { type: 'solid' | 'trail' }>
  | { readonly type: 'ball'; readonly radius: number; readonly colour: Colour };

export type Placed = { readonly figure: Figure; readonly pose: FloatPose };
