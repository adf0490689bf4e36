// A pooled buffer still holds the last game's forces.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const pooledForces = new Float64Array(4);

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const forces = pooledForces; // fault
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
