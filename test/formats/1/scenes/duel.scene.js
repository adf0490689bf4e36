export default {
  steps: [1, 3],
  layout: 'f64',
  replay: './duel.jsonl',
  create() {
    let x = 0;
    return {
      step(input) {
        x += input?.push ?? 0.5;
      },
      transforms: (out) => out.add2d('hero', x, 0, 0),
      readings: () => ({ rng: 7n, zero: -0, x }),
      audio() {},
    };
  },
};
