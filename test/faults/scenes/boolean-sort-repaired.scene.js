// The comparator returns a number.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const PRIORITIES = [5, 2, 7, 0, 3, 6, 1, 4];

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(PRIORITIES.length);
    let tick = 0;
    return {
      step() {
        tick += 1;
        if (tick === 15) {
          const turns = [...balls].sort((a, b) => PRIORITIES[a.id] - PRIORITIES[b.id]);
          turns.forEach((ball, turn) => (ball.vy += turn));
        }
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
