// Ids come from a counter that outlives the game, and an id sets its ball's speed.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

let nextId = 0; // fault

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4).map((ball) => ({ ...ball, id: nextId++ }));
    for (const ball of balls) ball.vx += ball.id / 10;
    return {
      step: () => moveBalls(balls),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
