import { defineScene } from 'samesim';
import 'samesim/portable-math';

export default defineScene({
  steps: [0, 2, 4],
  layout: 'f64',
  seed: 7,
  params: { pace: 0.5 },
  replay: './duel.jsonl',
  variations: ['restore'],
  create({ seed, params }) {
    let x = seed;
    return {
      step(input) {
        x += Math.sin(input?.push ?? params.pace);
      },
      transforms(out) {
        out.add2d('hero', x, 0, x / 3);
        out.skip('spark');
      },
      readings: () => ({ rng: 2n ** 63n, zero: -0, poäng: x }),
      save: () => x,
      restore(saved) {
        x = saved;
      },
    };
  },
});
