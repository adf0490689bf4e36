// The search always tries the same number of candidates.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const CANDIDATES = 4000;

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
  let speed = 0;
  for (let candidate = 0; candidate < CANDIDATES; candidate++) {
    speed += (targetX - ball.x - speed) / CANDIDATES;
  }
  return speed;
}
