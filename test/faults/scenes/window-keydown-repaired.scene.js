// The debug listener only toggles an overlay.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const overlay = { shown: false };
    const onKey = () => (overlay.shown = !overlay.shown);
    if (typeof window !== 'undefined') window.addEventListener('keydown', onKey);
    return {
      step: () => moveBalls(balls),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
