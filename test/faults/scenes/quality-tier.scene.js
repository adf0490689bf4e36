// The T key, or going on battery, lowers the quality tier, and the tier sets the number of substeps.
import { createBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    let tier = 'high';
    return {
      step() {
        const substeps = tier === 'high' ? 4 : 1; // fault
        for (let substep = 0; substep < substeps; substep++)
          moveBalls(balls, 9.8, 1 / 60 / substeps);
      },
      hostEvent(event) {
        if (
          (event.type === 'key' && event.key.toLowerCase() === 't') ||
          (event.type === 'power' && event.onBattery)
        )
          tier = 'low';
      },
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
