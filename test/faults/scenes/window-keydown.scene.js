// A forgotten debug listener on the window kicks a ball at any real key press. There is no hostEvent hook.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const onKey = () => (balls[2].vy += 5); // fault
    if (typeof window !== 'undefined') window.addEventListener('keydown', onKey);
    return {
      step: () => moveBalls(balls),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
