// --variation locale
export default {
  steps: [100_000],
  layout: 'f64',
  create() {
    const world = { tick: 0, x: 0, slowestMs: 0 };
    return {
      step() {
        const start = performance.now();
        world.x +=
          ++world.tick < 99_990 ? 1 : Intl.DateTimeFormat().resolvedOptions().timeZone.length; // here
        world.slowestMs = Math.max(world.slowestMs, performance.now() - start);
      },
      readings: () => ({ x: world.x }),
    };
  },
};
