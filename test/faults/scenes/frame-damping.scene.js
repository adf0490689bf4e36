// Damping is applied once per frame.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const damp = () => balls.forEach((ball) => (ball.vx *= 0.99));
    return {
      step() {
        moveBalls(balls);
      },
      render({ canvas }) {
        damp(); // fault
        drawBalls(balls, canvas);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
