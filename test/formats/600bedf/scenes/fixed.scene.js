export default {
  steps: [5],
  layout: 'fixed',
  create() {
    let x = -(2n ** 40n);
    return {
      step() {
        x += 65536n;
      },
      transforms: (out) => out.add2d(1, x, 3n, 0n),
    };
  },
};
