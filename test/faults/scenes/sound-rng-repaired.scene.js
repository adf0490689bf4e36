// Sound has a generator of its own.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createRng, nextRandom } from './parts/rng.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const rng = createRng(1);
    const soundRng = createRng(2);
    const voice = { pitch: 1 };
    return {
      step() {
        for (const ball of balls) ball.vx += nextRandom(rng) - 0.5;
        moveBalls(balls);
      },
      audio() {
        voice.pitch = 0.9 + 0.2 * nextRandom(soundRng);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
