// Drawing scales the world to the canvas, and leaves the wall alone.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const world = { width: 2.345 };
    return {
      step() {
        moveBalls(balls);
        for (const ball of balls) if (ball.x > world.width) ball.vx = -Math.abs(ball.vx);
        balls[0].vx += (world.width / 2 - balls[0].x) / 60;
      },
      render({ canvas }) {
        drawBalls(balls, canvas);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
