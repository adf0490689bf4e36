// At step 25, a kick is drawn from crypto.getRandomValues.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createDecoration } from './parts/decoration.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const decoration = createDecoration();
    let tick = 0;
    return {
      step() {
        tick += 1;
        decoration.step();
        if (tick === 25) balls[1].vx += crypto.getRandomValues(new Uint32Array(1))[0] / 4294967296; // fault
        moveBalls(balls);
      },
      transforms(out) {
        reportBalls(balls, out);
        decoration.report(out);
      },
    };
  },
};
