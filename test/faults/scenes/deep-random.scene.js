// From step 100, a helper's helper calls Math.random, among harmless calls elsewhere.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createDecoration } from './parts/decoration.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(5);
    const decoration = createDecoration();
    let tick = 0;
    return {
      step() {
        tick += 1;
        decoration.step();
        if (tick >= 100) panic(balls[3]);
        moveBalls(balls);
      },
      transforms(out) {
        reportBalls(balls, out);
        decoration.report(out);
      },
    };
  },
};

function panic(ball) {
  ball.vx += scatter(0.5);
}

function scatter(spread) {
  return (Math.random() - 0.5) * spread; // fault
}
