import test from 'ava';
import which from 'which';
import { testNeeding } from '../../support/needs.js';
import { explainScene } from './support.js';

/** The scene, its cause, and what else the explanation must hold. */
const CASES = [
  [
    'float32-wire',
    'restore',
    { cause: { field: 'ball.speed', values: ['-0.6', '-0.6000000238418579'] } },
    /float32/,
  ],
  [
    'infinity',
    'restore',
    { cause: { field: 'turret.ammo', values: ['Infinity', 'null'] } },
    /Infinity/,
  ],
  ['minus-zero', 'restore', { origin: { step: 11, values: ['-0', '0'] } }, /-0 into 0/],
  ['key-order', 'restore', { origin: { expression: 'Object.keys(game.players)' } }, /their order/],
  ['lost-class', 'restore', { origin: { expression: 'unit instanceof Tank' } }, /no classes/],
  ['lost-identity', 'restore', { origin: { values: ['true', 'false'] } }, /as an id/],
  ['lost-generator', 'restore', { origin: { expression: 'this.#state', step: 25 } }],
  ['lost-velocity', 'restore', { origin: { expression: 'vx' } }],
  ['harmless-order', 'restore', { origin: { expression: 'cooldown' } }],
  ['late-counter', 'restore', { cause: { field: 'stats.frames' } }],
  ['frame-counter', 'restore', { cause: { field: 'frame' } }],
  ['set-order', 'restore', { origin: { expression: 'hurt', isReordered: true } }, /their order/],
  ['lost-mode', 'restore', { origin: { expression: 'mode()' } }, /no functions/],
  [
    'array-hole',
    'restore',
    { origin: { expression: 'table.seats.forEach(...)', values: ['3 items', '4 items'] } },
  ],
  ['sorted-by-name', 'minify'],
  ['odd-syntax', 'restore', { origin: { expression: 'fuel', step: 13 } }],
  ['save-writes', 'restore', { origin: { read: { expression: 'queue[0]' } } }, /only read/],
  ['shallow-snapshot', 'alias', { cause: { field: 'player.position[0]' } }],
  ['render-draws', 'render', { origin: { expression: 'roll()', read: { expression: 'seed' } } }],
  ['interpolating', 'render', { origin: { read: { expression: 'ball.spin' } } }],
  ['render-sorts', 'render'],
  ['slow-interval', 'timers', { origin: { expression: 'base.gold += 5' } }],
  ['module-counter', 'rerun', { origin: { expression: 'nextId', step: 0, values: ['0', '3'] } }],
  ['shared-template', 'rerun', { origin: { read: { values: ['100', '70'] } } }],
  ['late-path', 'jobs', { origin: { expression: 'unit.target = target' } }],
  ['asset-race', 'race', { origin: { expression: 'props.push(asset)' } }, /Promise\.all/],
  ['time-zone', 'locale', { origin: { expression: 'new Date(2022, 0, 1)' } }],
  ['long-wait', 'locale', { origin: { step: 99_990 } }],
  ['core-count', 'cores'],
  ['class-name', 'minify', { origin: { expression: 'thing.constructor.name.length' } }],
  ['function-text', 'minify', { origin: { expression: 'tank.constructor.name' } }],
  ['viewport', 'unknown', { origin: { step: 0, values: ['undefined', '800'] } }, /as a constant/],
  ['noisy-library', 'unknown', { origin: { expression: 'globalThis.devicePixelRatio' } }],
  ['date-parse', 'unknown', { origin: { values: ['1709510400000', 'NaN'] } }],
  ['process-id', 'unknown', { origin: { expression: 'process.pid' } }],
  ['wasm-counter', 'restore', { wasm: { kind: 'memory', range: [256, 257], step: 0 } }, /WASM/],
];

for (const [name, kind, expected, advice] of CASES) {
  const testHere =
    name === 'date-parse' ? testNeeding('jsc', which.sync('jsc', { nothrow: true })) : test.serial;
  testHere(`${name} ends at its line, with the cause ${kind}`, async (t) => {
    const explanation = await explainScene(t, name);
    const { origin, cause, cure, sites } = explanation;
    t.true(sites.includes(origin?.site), `${origin?.site} is not among ${sites}`);
    t.like(cause, { kind, proven: kind !== 'unknown' });
    if (expected) t.like(explanation, expected);
    if (advice) t.regex(cure.summary, advice);
  });
}

test.serial('a snapshot that misses the contact pairs ends inside Matter.js', async (t) => {
  const { origin } = await explainScene(t, 'contact-cache');
  t.like(origin, {
    site: 'matter-js/build/matter.js:4141',
    expression: 'pairs.table[Pair.id(bodyA, bodyB)]',
    values: ['an object', 'undefined'],
  });
  t.regex(origin.callers.at(-1), /^scenes\/contact-cache/);
});

test.serial(
  'a hook that reaches the sim only by chance is narrowed to its step and line',
  async (t) => {
    const { step, entity, cause, origin, sites } = await explainScene(t, 'sound-by-chance');
    t.is(entity, 0);
    t.like(cause, { kind: 'sound', hook: 'audio', step: step - 1, proven: true });
    t.like(origin, { site: sites[0], read: { values: ['1', '2'] } });
  },
);
