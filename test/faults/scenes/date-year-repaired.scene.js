// The year is a pinned parameter.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  params: { year: 2020 },
  create({ params }) {
    const balls = createBalls(4);
    const { year } = params;
    balls[2].vx += (year - 2000) / 100;
    return {
      step: () => moveBalls(balls),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
