// The tier changes only what is drawn.
import { createBalls, drawBalls, moveBalls, reportBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const balls = createBalls(4);
    let tier = 'high';
    return {
      step() {
        const substeps = 4;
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
      render: ({ canvas }) => drawBalls(tier === 'high' ? balls : balls.slice(0, 2), canvas),
      transforms: (out) => reportBalls(balls, out),
    };
  },
};
