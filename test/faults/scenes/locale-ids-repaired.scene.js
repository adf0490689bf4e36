// The turn order compares code units.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const NAMES = ['zorn', 'aase', 'ärla', 'ırmak', 'ilk', 'bo'];

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(NAMES.length).map((ball) => ({ ...ball, id: NAMES[ball.id] }));
    let tick = 0;
    return {
      step() {
        tick += 1;
        if (tick === 10) {
          const turns = [...balls].sort((a, b) => (a.id > b.id) - (a.id < b.id));
          turns.forEach((ball, turn) => (ball.vy += turn));
        }
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
