// A search stops on elapsed time. The budget is so generous that only a far slower machine, or a fast clock, meets it.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const CANDIDATES = 4000;
const BUDGET_MS = 2000;

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    let tick = 0;
    return {
      step() {
        tick += 1;
        if (tick % 30 === 0) balls[1].vx = searchSpeed(balls[1], tick % 60 === 0 ? 1 : 9);
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};

/** Each candidate is better than the last, so stopping early always shows. */
function searchSpeed(ball, targetX) {
  const startMs = performance.now();
  let speed = 0;
  for (let candidate = 0; candidate < CANDIDATES; candidate++) {
    if (performance.now() - startMs > BUDGET_MS) break; // fault
    speed += (targetX - ball.x - speed) / CANDIDATES;
  }
  return speed;
}
