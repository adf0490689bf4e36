import type { Conditions } from '../../contract/run.ts';
import { SeededRandom } from '../random.ts';
import type { Disturbance, Stage } from './stage.ts';

/** Divisible by every fixed frame rate, so that the accumulator is exact. */
const TICKS_PER_SECOND = 7200;
const STEPS_PER_SECOND = 60;

/** Calls render() as an accumulator loop would: none, one or several times between two steps. */
export function renderFrames(
  { player, host, conditions }: Stage,
  rate: NonNullable<Conditions['frames']>,
): Disturbance {
  const random = new SeededRandom(conditions.seed);
  const stepTicks = (TICKS_PER_SECOND / STEPS_PER_SECOND) * (rate === 'half-rate' ? 2 : 1);
  const nextFrameTicks = (): number => {
    if (rate !== 'uneven')
      return TICKS_PER_SECOND / (rate === 'half-rate' ? STEPS_PER_SECOND : rate);
    const isHitch = random.between(1, 20) === 1;
    return random.between(stepTicks / 6, stepTicks * (isHitch ? 8 : 2));
  };
  let frameTicks = nextFrameTicks();
  let accumulatedTicks = frameTicks;
  return async (step) => {
    if (step > 0) accumulatedTicks -= stepTicks;
    while (accumulatedTicks < stepTicks) {
      const frame = { dt: frameTicks / TICKS_PER_SECOND, alpha: accumulatedTicks / stepTicks };
      await player.call('render()', () => player.sim.render?.(frame));
      // Timers and callbacks get their turn between frames, as they do in a game.
      await host.nextTask();
      frameTicks = nextFrameTicks();
      accumulatedTicks += frameTicks;
    }
  };
}

export function playAudio({ player, conditions }: Stage): Disturbance {
  const random = new SeededRandom(conditions.seed);
  return async () => {
    for (let calls = random.between(1, 2); calls > 0; calls--)
      await player.call('audio()', () => player.sim.audio?.());
  };
}

/** Draws every step to a real canvas, and sends a picture of each stamp. */
export function captureFrames({ player, host, definition }: Stage): Disturbance {
  const canvas = host.createCanvas!();
  const stamps = new Set(definition.steps);
  return async (step) => {
    await player.call('render()', () =>
      player.sim.render?.({ dt: 1 / STEPS_PER_SECOND, alpha: 0, canvas }),
    );
    if (stamps.has(step))
      host.send({
        type: 'capture',
        step,
        pngBase64: canvas.toDataURL('image/png').split(',')[1] ?? '',
      });
  };
}
