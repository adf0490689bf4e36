// The pooled buffer is cleared when it is taken.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const pooledForces = new Float64Array(4);

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const forces = pooledForces.fill(0);
    return {
      step() {
        for (const ball of balls) {
          forces[ball.id] = forces[ball.id] / 2 + (5 - ball.x) / 100;
          ball.vx += forces[ball.id];
        }
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
