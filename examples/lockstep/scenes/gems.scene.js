import { createWorld, step } from '../game.js';

const DIRECTIONS = ['left', 'right', 'up', 'down', null];

export default {
  steps: [300],
  inputs: (random) => [0, 1].map(() => DIRECTIONS[Math.floor(random() * DIRECTIONS.length)]),
  create({ seed }) {
    const world = createWorld(seed);
    return { step: (input) => step(world, input), state: () => world };
  },
};
