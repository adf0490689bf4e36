// --variation restore. A lost counter is harmless for far more steps than one log holds.
export default {
  steps: [30_000],
  create() {
    let tick = 0,
      x = 0;
    const stats = { frames: 0 };
    return {
      step() {
        const frames = ++stats.frames; // here
        x += ++tick === 30_000 ? frames : 1;
      },
      readings: () => ({ x }),
      save: () => [tick, x],
      restore(saved) {
        [tick, x] = saved;
      },
    };
  },
};
