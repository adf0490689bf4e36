// Stands in for a JIT fault, which cannot be had on demand: from step 50, a result depends on Node's JIT flags.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

const JIT_FLAG = /^--(jitless|no-?(opt|turbofan|maglev)|max[-_]opt)/;

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    const isOptimised = !globalThis.process?.execArgv?.some((flag) => JIT_FLAG.test(flag)); // fault
    let tick = 0;
    return {
      step() {
        tick += 1;
        if (tick >= 50) balls[1].vx *= isOptimised ? 0.99 : Math.fround(0.99);
        moveBalls(balls);
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
