// One game in seven, by Math.random, has a gust at step 40. Other calls of it are harmless.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createDecoration } from './parts/decoration.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(5);
    const decoration = createDecoration();
    const hasGust = Math.random() < 1 / 7; // fault
    let tick = 0;
    return {
      step() {
        tick += 1;
        decoration.step();
        if (hasGust && tick === 40) balls[2].vx += 1;
        moveBalls(balls);
      },
      transforms(out) {
        reportBalls(balls, out);
        decoration.report(out);
      },
    };
  },
};
