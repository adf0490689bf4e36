import test from 'ava';
import fc from 'fast-check';
import { UsageError } from '../../harness/contract/errors.ts';
import { compareDumps } from '../../harness/explain/dumps/compare.ts';
import { xxh64 } from '../../harness/probe/state/xxh64.ts';
import { parseDump } from '../../harness/project/dump.ts';
import { encode, zoo } from '../state/support.js';
import { dumpOf, playDuel } from './support.js';

const SEEDED = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };
const GOOD = playDuel({ steps: 3, keep: 2 });
const compare = (...texts) => compareDumps(texts.map((text, side) => parseDump(text, 'ab'[side])));

/** Anyone can give any bytes their right checksum. */
function forge(bytes) {
  const header = { format: 1, dump: 'samesim', ignore: [], notices: [], steps: 1, states: 1 };
  const lines = [header, [xxh64(bytes), null], Buffer.from(bytes).toString('base64')];
  return lines.map((line) => JSON.stringify(line)).join('\n');
}

/** Gives the comparison, or undefined for a clear refusal. Any other error is a fault. */
function survive(a, b) {
  try {
    return compare(a, b);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return undefined;
  }
}

function splices(items) {
  const splice = fc.tuple(fc.nat(), fc.nat(5), fc.array(items, { maxLength: 5 }));
  return fc.array(splice, { minLength: 1, maxLength: 3 });
}

function mutate(original, edits) {
  const items = [...original];
  for (const [at, count, added] of edits) items.splice(at % items.length, count, ...added);
  return items;
}

test('each kind of damage is named, with its line', (t) => {
  const lines = GOOD.split('\n');
  const withInput = (json) => lines.with(2, `["0123456789abcdef",${json}]`).join('\n');
  for (const [text, message] of [
    ['', /^a is empty/],
    ['{"format":1}\nnull\n', /^a is no dump/],
    [GOOD.replace('"format":1', '"format":2'), /has format 2.*Upgrade samesim/],
    [GOOD.replace('"steps":3', '"steps":1e9'), /line 1: steps is 1000000000/],
    [GOOD.replace('"states":2', '"states":4'), /line 1: it keeps more states than it has steps/],
    [GOOD.replace('"seed":7', '"seed":{}'), /line 1: seed is \{\}/],
    [GOOD.replace('"seed":7', `"seed":${'['.repeat(99_999)}`), /line 1: the header is nested past/],
    [
      lines.toSpliced(2, 0, '', 'Sent from my phone').join('\n'),
      /line 4: this is not the checksum and the input of step 2/,
    ],
    [withInput('process.exit(0)'), /line 3: the input of step 2 is not JSON/],
    [withInput('1,2'), /line 3: the input of step 2 is not JSON/],
    [withInput('['.repeat(65) + ']'.repeat(65)), /line 3: .* nested past the limit of 64/],
    [withInput(`"${'x'.repeat(2 ** 18)}"`), /line 3: .* the limit is 262144/],
    [lines.slice(0, 3).join('\n'), /cut short: it ends before step 3 of 3/],
    [GOOD.slice(0, -9), /line 6: this is not the state of step 3.*may be cut short/],
    [GOOD + GOOD, /goes on after its end at line 6/],
  ])
    t.throws(() => parseDump(text, 'a'), { instanceOf: UsageError, message });
});

test('a dump that is cut anywhere is refused', (t) => {
  for (let length = 0; length < GOOD.trimEnd().length; length++)
    t.throws(() => parseDump(GOOD.slice(0, length), 'a'), { instanceOf: UsageError });
});

test('a kept state that is damaged or forged is refused, and never blamed on the game', (t) => {
  const good = encode({ a: 1n, b: [1] });
  const refuses = (text, message) =>
    t.throws(() => compare(forge(good), text), { instanceOf: UsageError, message });
  const other = forge(encode({ a: 2n, b: [1] }));
  refuses(other.replace('\n"CBAC', '\n"CBAD'), /^b: .* not have that step's checksum/);
  refuses(forge(good.subarray(0, -1)), /do not end where it does/);
  refuses(forge(Uint8Array.of(...good, 0)), /do not end where it does/);
  refuses(forge(Uint8Array.of(99)), /no value has the tag 99/);
  refuses(forge(Uint8Array.of(8, 99)), /no object has the kind 99/);
  refuses(forge(Uint8Array.of(9, 1, 0, 0, 0)), /an object that it lacks/);
  refuses(forge(Uint8Array.of(5, 1, 0, 0, 0, 120, 0)), /not in decimal/);
  refuses(forge(Uint8Array.of(8, 16, 255, 255, 255, 255)), /do not end where it does/);
});

test('names that every object has are only names', (t) => {
  const typed = (type, byte) =>
    forge(
      Buffer.concat([
        Buffer.of(8, 20),
        encode(type).subarray(1),
        Buffer.of(1, 0, 0, 0, byte, 0, 0, 0, 0),
      ]),
    );
  for (const type of ['constructor', '__proto__'])
    t.like(compare(typed(type, 1), typed(type, 2)), { divergence: { values: ['1', '2'] } });
  const polluting = (value) =>
    dumpOf([1], { inputs: [JSON.parse(`{"__proto__":{"x":${value}}}`)] });
  const { divergence } = compare(polluting(1), polluting(2));
  t.is(divergence.input.path, 'input.__proto__.x');
  t.is({}.x, undefined);
});

test('no part of the answer grows with a text in a dump', (t) => {
  const long = 'k'.repeat(200_000);
  const dump = (value) =>
    dumpOf([{ [long]: value, a: Symbol(long) }], { inputs: [{ [long]: String(value) }] });
  const answer = compare(dump(1n << 99_999n), dump(2n));
  t.true(JSON.stringify(answer).length < 30_000);
});

test('fuzz: edited text is refused or compared, and passes only if its steps are the same', (t) => {
  const pieces = fc.constantFrom(
    ...'"[]{},:\\\n\r -0ae9=/\0é',
    '\ud800',
    'null',
    '1e999',
    '"steps":2,',
  );
  const { checksums } = parseDump(GOOD, 'a');
  const holds = (edits) => {
    const text = mutate(GOOD, edits).join('');
    const answer = survive(GOOD, text);
    return !answer || 'divergence' in answer || checksums.every((sum) => text.includes(sum));
  };
  t.notThrows(() => fc.assert(fc.property(splices(pieces), holds), SEEDED));
});

test('fuzz: any bytes under a right checksum are refused, or have a path', (t) => {
  const good = encode(
    Object.assign(zoo(), { nans: Float32Array.of(1), wideNans: Float64Array.of(1) }),
  );
  const edits = fc.oneof(
    splices(fc.oneof(fc.nat(26), fc.nat(255))),
    fc.tuple(fc.nat(), fc.nat(26)).map(([at, byte]) => [[at, 1, [byte]]]),
  );
  let pathCount = 0;
  const holds = (ours, theirs, isFirst) => {
    const sides = [ours ? mutate(good, ours) : good, mutate(good, theirs)];
    const texts = (isFirst ? sides : sides.reverse()).map((bytes) => forge(Uint8Array.from(bytes)));
    const answer = survive(...texts);
    if (answer?.divergence) pathCount++;
    return !answer || texts[0] === texts[1] || typeof answer.divergence.path === 'string';
  };
  fc.assert(fc.property(fc.option(edits, { freq: 2 }), edits, fc.boolean(), holds), SEEDED);
  t.true(pathCount > SEEDED.numRuns / 20);
});

test('any two games: the step, the kind and whether there is a path', (t) => {
  const game = fc.record({
    steps: fc.integer({ min: 1, max: 12 }),
    keep: fc.nat(12),
    oddState: fc.integer({ min: 1, max: 20 }),
    oddInput: fc.integer({ min: 1, max: 20 }),
  });
  const play = ({ steps, keep, oddState, oddInput }) => {
    const from = (odd) =>
      Array.from({ length: steps }, (_, index) => ({ isOdd: index + 1 >= odd }));
    return dumpOf(from(oddState), { keep, inputs: from(oddInput) });
  };
  const holds = (a, b) => {
    const shared = Math.min(a.steps, b.steps);
    const [state, input] = ['oddState', 'oddInput'].map((key) =>
      a[key] !== b[key] && Math.min(a[key], b[key]) <= shared
        ? Math.min(a[key], b[key])
        : undefined,
    );
    const { divergence, comparedSteps } = compare(play(a), play(b));
    t.is(comparedSteps, shared);
    t.is(divergence?.step, state ?? input);
    if (!divergence) return;
    t.is(divergence.kind, input <= (state ?? input) ? 'inputs' : 'simulation');
    t.is(divergence.input?.step, input);
    const isKept = [a, b].every(({ steps, keep }) => state > steps - keep);
    t.is(divergence.path, isKept ? 'isOdd' : undefined);
  };
  fc.assert(fc.property(game, game, holds), { seed: 1, numRuns: 200 });
});
