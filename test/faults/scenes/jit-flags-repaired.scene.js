// The result is the same under any flags.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    let tick = 0;
    return {
      step() {
        tick += 1;
        if (tick >= 50) balls[1].vx *= 0.99;
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
