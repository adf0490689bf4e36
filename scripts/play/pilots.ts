import type { KeyInput } from 'puppeteer-core';

/** Chooses the keys to hold for a step, from the readings that the page shows. */
export type Pilot = (readings: Record<string, number>, step: number) => KeyInput[];

/** Each pilot looks away for a while, so that its recording has a lost ball or a crash in it. */
export const PILOTS: Readonly<Record<string, Pilot>> = {
  breakout({ ballAheadOfBat = 0 }, step) {
    if (step > 470 && step < 600) return [];
    const aim = ballAheadOfBat + (step % 400 < 200 ? 0.6 : -0.6);
    return [...steer(-aim, 0.4), ...(step % 40 === 30 ? ['Space' as const] : [])];
  },
  lander({ toPad = 0, height = 0, drift = 0, climb = 0, tilt = 0 }, step) {
    if (step > 480 && step < 600) return [];
    const wantedTilt = within((drift - within(toPad * 0.7, 4)) * 0.3, 0.6);
    const wantedClimb = Math.abs(toPad) > 2 ? within(5 - height, 3) : -within(1 + height * 0.7, 3);
    return [
      ...steer(wantedTilt - tilt, 0.03),
      ...(climb < wantedClimb ? ['ArrowUp' as const] : []),
    ];
  },
};

function steer(leftward: number, slack: number): KeyInput[] {
  if (Math.abs(leftward) <= slack) return [];
  return [leftward > 0 ? 'ArrowLeft' : 'ArrowRight'];
}

function within(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
