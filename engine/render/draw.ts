// What render, ui and audio return. This side of the seam may use floats.
import { Fixed } from '../math/fixed.ts';
import type { Id } from '../model/data.ts';
import type { Signal } from '../model/signal.ts';

export type Point = readonly [x: number, y: number, z: number];

/** 0xRRGGBB. */
export type Colour = number;

export type Draw =
  | { readonly type: 'solid'; readonly on: Id; readonly colour: Colour }
  | {
      readonly type: 'block';
      readonly on?: Id;
      readonly centre: Point;
      readonly half: Point;
      readonly colour: Colour;
    }
  | {
      readonly type: 'disc';
      readonly on?: Id;
      readonly centre: Point;
      readonly radius: number;
      readonly colour: Colour;
    }
  | {
      readonly type: 'path';
      readonly on?: Id;
      readonly points: readonly Point[];
      readonly colour: Colour;
      readonly width?: number;
    }
  | { readonly type: 'backdrop'; readonly points: readonly Point[]; readonly colour: Colour }
  | { readonly type: 'trail'; readonly on: Id; readonly colour: Colour }
  | { readonly type: 'bar'; readonly on: Id; readonly fraction: number; readonly colour: Colour }
  | {
      readonly type: 'text';
      readonly x: number;
      readonly y: number;
      readonly text: string;
      readonly size: number;
    }
  | {
      readonly type: 'button';
      readonly x: number;
      readonly y: number;
      readonly text: string;
      readonly message: Signal;
    };

export interface Sound {
  readonly pitchHz: number;
  readonly seconds: number;
}

/** Text, buttons and clicks are placed in these pixels. */
export const SCREEN = { width: 960, height: 540 } as const;
export const BUTTON_SIZE = { width: 130, height: 32 } as const;

/** Where a draw takes `on`, its points are in that thing's own frame. */
export const Draw = {
  /** The thing's own shape. */
  solid: (on: Id, colour: Colour): Draw => ({ type: 'solid', on, colour }),
  block: (centre: Point, half: Point, colour: Colour, on?: Id): Draw => ({
    type: 'block',
    on,
    centre,
    half,
    colour,
  }),
  /** Faces the camera, and is not shaded. */
  disc: (centre: Point, radius: number, colour: Colour, on?: Id): Draw => ({
    type: 'disc',
    on,
    centre,
    radius,
    colour,
  }),
  polygon: (points: readonly Point[], colour: Colour, on?: Id): Draw => ({
    type: 'path',
    on,
    points,
    colour,
  }),
  /** `width` is in pixels. */
  line: (points: readonly Point[], colour: Colour, width: number, on?: Id): Draw => ({
    type: 'path',
    on,
    points,
    colour,
    width,
  }),
  /** A polygon behind everything else. Later ones cover earlier ones. */
  backdrop: (points: readonly Point[], colour: Colour): Draw => ({
    type: 'backdrop',
    points,
    colour,
  }),
  /** Where the thing has lately been. The history is the renderer's, and makes no entities. */
  trail: (on: Id, colour: Colour): Draw => ({ type: 'trail', on, colour }),
  bar: (on: Id, fraction: number, colour: Colour): Draw => ({ type: 'bar', on, fraction, colour }),
  text: (x: number, y: number, text: string, size = 18): Draw => ({
    type: 'text',
    x,
    y,
    text,
    size,
  }),
  /** A click on it in a live game queues the message for the next step. */
  button: (x: number, y: number, text: string, message: Signal): Draw => ({
    type: 'button',
    x,
    y,
    text,
    message,
  }),
} as const;

export function toPoint({ x, y, z = Fixed.ZERO }: { x: Fixed; y: Fixed; z?: Fixed }): Point {
  return [Fixed.toFloat(x), Fixed.toFloat(y), Fixed.toFloat(z)];
}
