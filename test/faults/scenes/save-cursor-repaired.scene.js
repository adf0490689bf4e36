// The save holds the cursor too.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const GUSTS = Array.from({ length: 997 }, (_, index) => ((index * 389) % 997) / 997 - 0.5);

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const state = { balls: createBalls(4), cursor: 0 };
    return {
      step() {
        state.balls[2].vx += GUSTS[state.cursor];
        state.cursor = (state.cursor + 1) % GUSTS.length;
        moveBalls(state.balls);
      },
      save: () => ({ balls: state.balls, cursor: state.cursor }),
      restore: (saved) => Object.assign(state, saved),
      transforms: (out) => reportBalls(state.balls, out),
    };
  },
};
