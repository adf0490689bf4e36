import {
  behaviour,
  Draw,
  Read,
  type Behaviour,
  type Camera,
  type Colour,
  type Point,
  type SignalType,
} from '../../engine/index.ts';

export const NIGHT = 0x101826;
export const CENTRE: Point = [0, 0, 0];

export function outdoors(eye: Point, target: Point, height: number): Camera {
  return { eye, target, height, sky: 0xbcd9ef, ground: 0x8fae78, shadow: 0x708c5e };
}

/** Shows the scene's title and its readings. */
export function hud(title: string): Behaviour {
  return behaviour('hud', {
    reads: { step: Read.step, readings: Read.readings },
    writes: ['draws'],
    run: ({ step, readings }) => {
      const values = Object.entries({ step, ...readings }).map(
        ([name, value]) => `${name} ${Math.round(Number(value) * 100) / 100}`,
      );
      return { draws: [Draw.text(16, 30, title, 20), Draw.text(16, 52, values.join('  ·  '), 14)] };
    },
  });
}

/** One short tone in each step that has the signal. */
export function toneOn(signal: SignalType, pitchHz: number): Behaviour {
  return behaviour(`${signal.name}-tone`, {
    reads: { heard: Read.overheard(signal) },
    writes: ['sounds'],
    run: ({ heard }) => ({ sounds: heard.length > 0 ? [{ pitchHz, seconds: 0.06 }] : [] }),
  });
}

/** A rectangle behind a flat game. */
export function panel(
  [left, bottom]: readonly [number, number],
  [right, top]: readonly [number, number],
  colour: Colour,
): Draw {
  return Draw.backdrop(
    [
      [left, bottom, 0],
      [right, bottom, 0],
      [right, top, 0],
      [left, top, 0],
    ],
    colour,
  );
}

/** A rectangle on the ground. */
export function paving(
  [left, back]: readonly [number, number],
  [right, front]: readonly [number, number],
  colour: Colour,
): Draw {
  return Draw.backdrop(
    [
      [left, 0, back],
      [right, 0, back],
      [right, 0, front],
      [left, 0, front],
    ],
    colour,
  );
}

export function scenery(draws: readonly Draw[]): Behaviour {
  return behaviour('scenery', { writes: ['draws'], run: () => ({ draws }) });
}

/** 0, 1, ... up to and not including `count`. */
export function upTo(count: bigint): bigint[] {
  return Array.from({ length: Number(count) }, (_, index) => BigInt(index));
}
