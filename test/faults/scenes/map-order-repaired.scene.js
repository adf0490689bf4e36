// The save is a list, which keeps the Map's order.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const byId = (balls) => new Map(balls.map((ball) => [ball.id, ball]));

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    let balls = byId(createBalls(4).reverse());
    return {
      step: () => moveBalls(balls.values()),
      save: () => [...balls.values()],
      restore(saved) {
        balls = byId(saved);
      },
      transforms: (out) => reportBalls(balls.values(), out),
    };
  },
};
