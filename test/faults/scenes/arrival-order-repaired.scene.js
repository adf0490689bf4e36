// Background results are applied in the order requested.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create({ job }) {
    const balls = createBalls(4);
    const steer = (target) => (balls[1].vx = (balls[1].vx + target) / 2);
    let tick = 0;
    return {
      async step() {
        tick += 1;
        if (tick % 10 === 0) {
          const plans = [-3, -1, 0.5, 2, 4].map((target) => job(() => target + tick / 100));
          for (const target of await Promise.all(plans)) steer(target);
        }
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
