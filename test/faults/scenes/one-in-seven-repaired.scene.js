// The sim's generator decides on the gust.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createDecoration } from './parts/decoration.js';
import { createRng, nextRandom } from './parts/rng.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(5);
    const decoration = createDecoration();
    const hasGust = nextRandom(createRng(1)) < 1 / 7;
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
