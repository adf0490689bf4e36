import { createMonitor } from '../../dist/kit/monitor.js';

/** A game with a fault: a hit does more where there is a window. It is pasted into scenes as source. */
function createDuel(seed, hasWindow = typeof window !== 'undefined') {
  const world = { tick: 0, players: [seed, -seed].map((x) => ({ x, hp: 100, sprite: {} })) };
  const step = (input) => {
    world.tick++;
    world.players[0].x += input?.alice.move ?? 0;
    world.players[0].sprite.frame = Math.random();
    if (input?.bob.fire) world.players[0].hp -= hasWindow ? 11 : 10;
  };
  return { world, step };
}

const IGNORE = ['**.sprite'];

/** Bob fires at step 30. */
export const inputAt = (step) => ({ alice: { move: step % 3 }, bob: { fire: step === 30 } });

/** One player's dump of the duel. */
export function playDuel({ steps = 40, hasWindow = false, input = inputAt, ...options } = {}) {
  const monitor = createMonitor({ seed: 7, ignore: IGNORE, ...options });
  const game = createDuel(Number(options.seed ?? 7), hasWindow);
  for (let step = 1; step <= steps; step++) {
    game.step(input(step));
    monitor.step(input(step), game.world);
  }
  return monitor.dump();
}

/** Its own seed and stamps are not those of the dumps. */
export function duelScene({
  top = '',
  keys = '',
  before = '',
  step = '',
  hooks = 'state: () => game.world',
} = {}) {
  return `${createDuel}
${top}
export default { steps: [10, 500], seed: 1, ignore: ${JSON.stringify(IGNORE)}, ${keys}
  create({ seed }) {
    const game = createDuel(Number(seed));
    return { step(input) { ${before} game.step(input); ${step} }, ${hooks} };
  },
};`;
}

/** The dump of a game with these states, one a step. */
export function dumpOf(states, { inputs = [], ...options } = {}) {
  const monitor = createMonitor(options);
  states.forEach((state, index) => monitor.step(inputs[index], state));
  return monitor.dump();
}
