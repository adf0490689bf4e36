// The save holds the cached impulses too.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const state = { balls: createBalls(4), impulses: [0, 0, 0, 0] };
    return {
      step() {
        for (const ball of state.balls) {
          state.impulses[ball.id] = 0.8 * state.impulses[ball.id] + 0.01 * (5 - ball.y);
          ball.vy += state.impulses[ball.id];
        }
        moveBalls(state.balls);
      },
      save: () => ({ balls: state.balls, impulses: state.impulses }),
      restore: (saved) => Object.assign(state, saved),
      transforms: (out) => reportBalls(state.balls, out),
    };
  },
};
