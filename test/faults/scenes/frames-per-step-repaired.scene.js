// A step has one length, however many frames were drawn.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    return {
      step() {
        moveBalls(balls, 9.8, 1 / 60);
      },
      render({ canvas }) {
        drawBalls(balls, canvas);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
