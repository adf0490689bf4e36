// Sparks are spawned on the render clock into the units' pool, so a swap-and-pop leaves the units in another order.
import { createBalls, moveBalls } from './parts/balls.js';

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const pool = createBalls(6);
    let tick = 0;
    let sparkCount = 0;
    return {
      step() {
        tick += 1;
        moveBalls(pool.filter((entity) => !entity.decorative));
        if (tick === 20) pool[1] = pool.pop();
      },
      render() {
        if (sparkCount < 8) pool.push({ id: `spark-${sparkCount++}`, decorative: true }); // fault
      },
      transforms(out) {
        for (const entity of pool) {
          if (entity.decorative) out.skip(entity.id);
          else out.add2d(entity.id, entity.x, entity.y, 0);
        }
      },
    };
  },
};
