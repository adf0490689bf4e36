// The save is an object keyed by id, so the Map comes back in order of id and not of insertion.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const byId = (balls) => new Map(balls.map((ball) => [ball.id, ball]));

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    let balls = byId(createBalls(4).reverse());
    return {
      step: () => moveBalls(balls.values()),
      save: () => Object.fromEntries(balls),
      restore(saved) {
        balls = byId(Object.values(saved)); // fault
      },
      transforms: (out) => reportBalls(balls.values(), out),
    };
  },
};
