// A step lasts as long as the frames drawn since the last one, which is right only at one frame per step.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    let framesDrawn = 0;
    return {
      step() {
        moveBalls(balls, 9.8, Math.max(framesDrawn, 1) / 60); // fault
        framesDrawn = 0;
      },
      render({ canvas }) {
        framesDrawn += 1;
        drawBalls(balls, canvas);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
