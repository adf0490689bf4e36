export default {
  steps: [5, 20],
  layout: 'mm',
  create() {
    const pool = new Float32Array([0, 1, 2, 0, 0, 0, 1, 3, 4, 5, 0, 1, 0, 0]);
    return {
      step() {
        pool[0] += 0.1;
      },
      transforms(out) {
        out.addPacked(pool);
        out.add('crate', -pool[0], 0.25, 1e3, 0, 0, 0, 1);
      },
    };
  },
};
