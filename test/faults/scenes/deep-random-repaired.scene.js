// The helper draws from the sim's generator.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';
import { createDecoration } from './parts/decoration.js';
import { createRng, nextRandom } from './parts/rng.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(5);
    const decoration = createDecoration();
    const rng = createRng(1);
    let tick = 0;
    return {
      step() {
        tick += 1;
        decoration.step();
        if (tick >= 100) panic(balls[3], rng);
        moveBalls(balls);
      },
      transforms(out) {
        reportBalls(balls, out);
        decoration.report(out);
      },
    };
  },
};

function panic(ball, rng) {
  ball.vx += scatter(0.5, rng);
}

function scatter(spread, rng) {
  return (nextRandom(rng) - 0.5) * spread;
}
