// Each game has its own id counter.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    let nextId = 0;
    const balls = createBalls(4).map((ball) => ({ ...ball, id: nextId++ }));
    for (const ball of balls) ball.vx += ball.id / 10;
    return {
      step: () => moveBalls(balls),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
