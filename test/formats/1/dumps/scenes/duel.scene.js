export default {
  steps: [1],
  ignore: ['frame'],
  create({ seed }) {
    const hero = { x: seed, rng: 7n };
    const world = { units: new Map([['hero', hero]]), tiles: Float32Array.of(1, -0), frame: 0 };
    return {
      step(input) {
        hero.x += input?.push ?? 0.5;
      },
      state: () => world,
    };
  },
};
