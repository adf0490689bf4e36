// The wind depends on the calendar year.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const year = new Date().getUTCFullYear(); // fault
    balls[2].vx += (year - 2000) / 100;
    return {
      step: () => moveBalls(balls),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
