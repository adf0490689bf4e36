// A chaotic population map uses the ** operator, which no patch of Math can reach.

export default {
  steps: [60, 120],
  layout: 'f64',
  create() {
    const herds = Array.from({ length: 8 }, (_, id) => ({ id, size: 0.15 + id * 0.1 }));
    return {
      step() {
        for (const herd of herds) {
          const crowding = herd.size ** 1.25; // fault
          herd.size = 3.4 * herd.size * (1 - crowding);
        }
      },
      transforms(out) {
        for (const { id, size } of herds) out.add2d(id, id, size, 0);
      },
    };
  },
};
