// Damping is applied once per step.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const damp = () => balls.forEach((ball) => (ball.vx *= 0.99));
    return {
      step() {
        damp();
        moveBalls(balls);
      },
      render({ canvas }) {
        drawBalls(balls, canvas);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
