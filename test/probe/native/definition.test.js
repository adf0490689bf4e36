import test from 'ava';
import { readScene } from '../../../harness/probe/definition.ts';

const target = { build: ['cc', 'sim.c', '-o', '{out}/sim'], run: ['{out}/sim'] };
const read = ({ native, ...keys } = {}, changes = {}) =>
  readScene({
    default: {
      steps: [1],
      ...keys,
      native: { sources: ['sim.c'], targets: { native: { ...target, ...changes } }, ...native },
    },
  }).definition.native;

test('one command and several are both lists of commands, and a seed may fill a uint64', (t) => {
  t.deepEqual(read({ seed: 2n ** 64n - 1n }), {
    sources: ['sim.c'],
    seed: '18446744073709551615',
    targets: { native: { ...target, build: [target.build], env: {} } },
    variations: undefined,
    stamps: undefined,
  });
  const build = [['cmake', '-B', '{out}', '-DX=${HOME}', '{env:NDK_HOME}'], ['make']];
  t.deepEqual(read({}, { build }).targets.native.build, build);
});

for (const [what, keys, changes, message] of [
  ['create beside native', { create() {} }, {}, /both create and native/],
  ['params', { params: { tier: 1 } }, {}, /cannot be handed params/],
  ['a negative seed', { seed: -1 }, {}, /seed is -1/],
  ['a seed that a number cannot hold', { seed: 2 ** 60 }, {}, /fits a uint64/],
  ['no sources', { native: { sources: [] } }, {}, /native.sources is an array. List the files/],
  [
    'a misspelt target',
    { native: { targets: { native: target, wasm23: target } } },
    {},
    /"wasm23". Did you mean "wasm32"/,
  ],
  ['no desktop', { native: { targets: { wasm32: target } } }, {}, /has no "native"/],
  ['a shell line', {}, { build: 'cc sim.c' }, /"cc sim.c". No shell runs it/],
  [
    'a program outside {out}',
    {},
    { run: ['build/sim'] },
    /starts with "build\/sim".*must be in \{out\}/,
  ],
  ['a program that climbs out of {out}', {}, { run: ['{out}/../sim'] }, /must be in \{out\}/],
  ['a misspelt placeholder', {}, { build: ['cc', '{flag}'] }, /\{flag\}. Did you mean "flags"/],
  [
    'a placeholder among the arguments',
    {},
    { run: ['{out}/sim', '{out}/level'] },
    /unknown placeholder \{out\}.*lastStep, seed/,
  ],
]) {
  test(`it refuses ${what}`, (t) => {
    t.throws(() => read(keys, changes), { message });
  });
}
