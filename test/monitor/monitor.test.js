import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import test from 'ava';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { createMonitor } from '../../dist/kit/monitor.js';
import { DUMP_LIMITS } from '../../harness/contract/limits.ts';
import { KeptStates } from '../../harness/kit/monitoring/kept-states.ts';
import { xxh64 } from '../../harness/probe/state/xxh64.ts';
import { parseDump } from '../../harness/project/dump.ts';
import { probe } from '../support/probe.js';
import { stateBytes } from '../support/reference-state.js';
import { xxh64 as referenceXxh64 } from '../support/reference.js';
import { stateScene, zoo } from '../state/support.js';
import { dumpOf } from './support.js';

const SEEDED = { seed: 1, numRuns: 200 };

test('the hash is XXH64 at every length and offset, and where every sum carries', (t) => {
  const bytes = fc.uint8Array({ maxLength: 200, size: 'max' });
  const isRight = (given) => xxh64(given) === referenceXxh64(Buffer.from(given));
  fc.assert(
    fc.property(bytes, fc.nat(7), (all, offset) => isRight(all.subarray(offset))),
    SEEDED,
  );
  for (let length = 0; length < 130; length++) t.true(isRight(new Uint8Array(length).fill(255)));
});

test("a checksum is the stamp's state digest at that step", async (t) => {
  const stateAt = (step) => ({ step, sprite: Math.random(), zoo: step === 2 ? zoo() : [step] });
  const ignore = ['sprite'];
  const { stamps } = (await probe(stateScene(stateAt, { steps: [1, 2, 3], ignore }))).result;
  const monitor = createMonitor({ ignore, keep: 1 });
  const checksums = [1, 2, 3].map((step) => monitor.step(null, stateAt(step)));
  t.deepEqual(
    checksums,
    stamps.map(({ state }) => state),
  );
  t.deepEqual([0, 1, 2, 3, 4].map(monitor.checksumAt), [undefined, ...checksums, undefined]);
});

test('it needs only the language: no Node, DOM, WASM, eval or await', (t) => {
  const source = readFileSync(new URL('../../dist/kit/monitor.js', import.meta.url), 'utf8');
  const { code } = transformSync(source, { format: 'iife', globalName: 'kit', minify: true });
  const game = `const monitor = kit.createMonitor({ seed: 1 });
[monitor.step('é', { hp: 10 }), monitor.dump()]`;
  const contextCodeGeneration = { strings: false, wasm: false };
  const [checksum, dump] = runInNewContext(code + game, {}, { contextCodeGeneration });
  t.is(checksum, '9ee972fb22769369');
  t.is(dump, dumpOf([{ hp: 10 }], { seed: 1, inputs: ['é'] }));
});

test('a dump gives back the seed, every input and checksum, and the last states', (t) => {
  const state = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.uint8Array({ maxLength: 9000, size: 'max' }),
  );
  const steps = fc.array(fc.tuple(fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }), state));
  const seed = fc.oneof(fc.integer(), fc.string({ unit: 'binary' }));
  const comesBack = (game, seed, keep) => {
    const [inputs, states] = [0, 1].map((at) => game.map((step) => step[at]));
    const text = dumpOf(states, { inputs, seed, keep });
    const dump = parseDump(text, 'a');
    const bytes = states.map(stateBytes);
    t.regex(text, /^[ -~\n]+$/);
    t.is(dump.seed, seed);
    t.deepEqual(
      dump.inputs.map((json) => stateBytes(JSON.parse(json))),
      inputs.map(stateBytes),
    );
    t.deepEqual(
      dump.checksums,
      bytes.map((kept) => referenceXxh64(kept)),
    );
    const kept = bytes.slice(Math.max(0, bytes.length - keep));
    t.deepEqual(
      dump.states,
      kept.map((one) => Buffer.from(one).toString('base64')),
    );
  };
  fc.assert(fc.property(steps, seed, fc.nat(5), comesBack), { ...SEEDED, numRuns: 50 });
});

test('the dump in the docs is what the monitor writes', (t) => {
  const inputs = [{ fire: false }, { fire: true }];
  const docs = readFileSync(new URL('../../docs/reference/monitor.md', import.meta.url), 'utf8');
  t.true(docs.includes(dumpOf([null, { hp: 10 }], { seed: 7, keep: 1, inputs })));
});

test('what is kept does not change with the live state or the input', (t) => {
  const [world, input] = [{ hp: 1 }, { fire: true }];
  const monitor = createMonitor();
  monitor.step(input, world);
  const before = monitor.dump();
  [world.hp, input.fire] = [2, false];
  t.is(monitor.dump(), before);
  t.not(monitor.step(input, world), monitor.checksumAt(1));
});

test('the kept states stay within their limits, and let go of a large one', (t) => {
  const kept = new KeptStates(1000);
  const add = (bytes, times) => {
    for (let count = 0; count < times; count++) {
      kept.begin();
      kept.append(new Uint8Array(bytes));
      kept.end();
    }
    return kept.states.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
  };
  t.true(add(8 * 2 ** 20, 20) <= DUMP_LIMITS.keptBytes);
  t.true(kept.states.length > 10);
  t.is(add(DUMP_LIMITS.stateBytes + 1, 1), 0);
  t.true(add(100, 2100) < 1000 * 400);
  t.is(kept.states.length, 1000);
});

test('a step that cannot be taken throws, and leaves the monitor as it was', (t) => {
  const monitor = createMonitor({ keep: 1 });
  monitor.step(null, { hp: 1 });
  const before = monitor.dump();
  const deep = JSON.parse('['.repeat(65) + ']'.repeat(65));
  const handle = new (class Body {})();
  for (const [input, state, message] of [
    [{ aim: NaN }, {}, /step 2: snapshot\.aim is NaN/],
    [deep, {}, /step 2: the input is nested past the limit of 64/],
    ['x'.repeat(300_000), {}, /step 2: the input has 300002 characters/],
    [{ hp: 1 }, undefined, /step 2: the state is undefined/],
    [null, () => ({}), /the state is a function/],
    [null, Promise.resolve(), /the state is an instance of Promise/],
    [null, { big: new Uint8Array(99_999), handle }, /handle in state\(\) .* shows no field/],
  ]) {
    t.throws(() => monitor.step(input, state), { message });
    t.is(monitor.dump(), before);
  }
  monitor.step(deep[0], { hp: 2 });
  t.is(monitor.dump(), dumpOf([{ hp: 1 }, { hp: 2 }], { keep: 1, inputs: [null, deep[0]] }));
  t.is(parseDump(monitor.dump(), 'a').inputs.length, 2);
});

test('a wrong option fails at once', (t) => {
  for (const [options, message] of [
    [7, /got 7/],
    [{ kepp: 3 }, /no option "kepp"/],
    [{ keep: Infinity }, /keep is Infinity/],
    [{ keep: -1 }, /keep is -1/],
    [{ seed: 1n }, /seed is 1n/],
    [{ seed: NaN }, /seed is NaN/],
    [{ ignore: 'a' }, /ignore is "a"/],
    [{ ignore: ['a..b'] }, /a\.\.b/],
    [{ about: {} }, /about is an object/],
  ])
    t.throws(() => createMonitor(options), { message });
});

test('what the checksum leaves out is said, and no amount of it spoils the dump', (t) => {
  const ignore = Array.from({ length: 1500 }, (_, index) => `é${index}`);
  const state = { onHit() {}, [Symbol('id')]: 1, ['é'.repeat(99_999)]() {} };
  const { notices } = parseDump(dumpOf([state], { ignore, about: 'é'.repeat(1000) }), 'a');
  t.regex(notices[0], /2 values that cannot be hashed.*onHit/);
  t.regex(notices[1], /1 field that cannot be hashed/);
  t.regex(notices[2], /"é0" matched nothing/);
});
