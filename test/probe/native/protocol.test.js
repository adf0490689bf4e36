import test from 'ava';
import fc from 'fast-check';
import { decodeBase64, decodeByPairs } from '../../../harness/probe/native/base64.ts';
import { StepReader } from '../../../harness/probe/native/step-reader.ts';
import { EarlyExit, RuleError } from '../../../harness/probe/errors.ts';

const SEEDED = { seed: 7, numRuns: 300 };
const ONE = '3f800000';

/** Gives the steps that a stream holds and the other output in it, or throws as the reader does. */
function read(stream, lastStep, cuts = []) {
  const bytes = Buffer.from(stream);
  const [steps, other] = [[], []];
  const reader = new StepReader(lastStep, {
    other: (part) => other.push(Buffer.from(part)),
    step(state) {
      const entities = [];
      const note =
        (kind) =>
        (id, ...values) =>
          entities.push({ kind, id, values });
      const addPacked = (values, { ids }) =>
        ids.forEach((id, index) => note('add')(id, ...values.subarray(index * 7, index * 7 + 7)));
      state.transforms({ add: note('add'), add2d: note('add2d'), skip: note('skip'), addPacked });
      steps.push({ entities, readings: Object.entries(state.readings()).sort() });
    },
  });
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  ends.forEach((end, index) => reader.write(bytes.subarray(ends[index - 1] ?? 0, end)));
  reader.end();
  return { steps, other: Buffer.concat(other).toString() };
}

const WRITERS = {
  f32: 'writeFloatBE',
  f64: 'writeDoubleBE',
  i64: 'writeBigInt64BE',
  u64: 'writeBigUInt64BE',
};
const VALUES = {
  f32: fc.float(),
  f64: fc.double(),
  i64: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  u64: fc.bigInt(0n, 2n ** 64n - 1n),
};

function hex(type, value) {
  const bytes = Buffer.alloc(type === 'f32' ? 4 : 8);
  bytes[WRITERS[type]](value);
  return bytes.toString('hex');
}

const name = fc.oneof(
  fc.constantFrom('__proto__', 'two words', 'höhe', '\ufeffx', '99999999999999999999'),
  fc.stringMatching(/^[a-z][ -~]{0,8}$/),
);
const typed = (count) =>
  fc.constantFrom(...Object.keys(VALUES)).chain((type) =>
    fc.record({
      type: fc.constant(type),
      values: fc.array(VALUES[type], { minLength: count, maxLength: count }),
    }),
  );
const entity = fc
  .constantFrom(['add', 7], ['add2d', 3], ['skip', 0])
  .chain(([kind, count]) =>
    fc.tuple(fc.constant(kind), fc.oneof(fc.maxSafeNat(), name), typed(count)),
  );
const run = fc.array(
  fc.record({
    entities: fc.array(entity, { maxLength: 4 }),
    readings: fc.uniqueArray(fc.tuple(name, typed(1)), { selector: ([key]) => key, maxLength: 3 }),
  }),
  { minLength: 1, maxLength: 4 },
);
const cuts = fc.array(fc.nat(), { maxLength: 30 });

function messagesOf(steps) {
  const words = ({ type, values }) =>
    values.length > 0 ? [type, ...values.map((value) => hex(type, value))] : [];
  return [
    'start 1',
    ...steps.flatMap(({ entities, readings }, step) => [
      ...entities.map(([kind, id, data]) => [kind, ...words(data), id].join(' ')),
      ...readings.map(([key, data]) => ['reading', ...words(data), key].join(' ')),
      `step ${step} ${entities.length + readings.length}`,
    ]),
  ];
}

const streamOf = (messages) => messages.map((message) => `@samesim ${message}\n`).join('');

test('every value arrives exactly, whatever the chunks, the line endings and the output around it', (t) => {
  const noise = fc.array(
    fc.constantFrom('', 'log\n', 'no line feed', '@', '@samesim', '@samesim-probe x\n', '\0é\r'),
    { minLength: 1 },
  );
  t.notThrows(() =>
    fc.assert(
      fc.property(
        run,
        noise,
        fc.constantFrom('\n', '\r\n', '\r\r\n'),
        cuts,
        (steps, noises, ending, cutsAt) => {
          const messages = messagesOf(steps);
          const printed = messages.map((_, index) => noises[index % noises.length]);
          const stream = messages
            .map((message, index) => `${printed[index]}@samesim ${message}${ending}`)
            .join('');
          const expected = steps.map(({ entities, readings }) => ({
            entities: entities.map(([kind, id, { values }]) => ({ kind, id, values: [...values] })),
            readings: readings.map(([key, { values }]) => [key, values[0]]).sort(),
          }));
          t.deepEqual(read(stream, steps.length - 1, cutsAt), {
            steps: expected,
            other: printed.join(''),
          });
        },
      ),
      SEEDED,
    ),
  );
});

test('packs arrive exactly, and in order with the single entities between them', (t) => {
  const ARRAYS = { f32: Float32Array, f64: Float64Array, i64: BigInt64Array, u64: BigUint64Array };
  const pack = fc
    .tuple(fc.constantFrom(['add', 7], ['add2d', 3]), fc.integer({ min: 1, max: 40 }))
    .chain(([[kind, slots], count]) =>
      fc.record({
        kind: fc.constant(kind),
        data: typed(slots * count),
        ids: fc.array(fc.nat(2 ** 32 - 1), { minLength: count, maxLength: count }),
      }),
    );
  const check = (packs, cutsAt) => {
    const [messages, entities] = [[], []];
    for (const { kind, data, ids } of packs) {
      const arrays = [ARRAYS[data.type].from(data.values), Uint32Array.from(ids)];
      const bytes = Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)));
      messages.push(`pack ${kind} ${data.type} ${bytes.toString('base64')}`);
      const [rest, slots] = [[...data.values], data.values.length / ids.length];
      entities.push(...ids.map((id) => ({ kind, id, values: rest.splice(0, slots) })));
      if (ids[0] % 2 === 0) continue;
      messages.push(`add2d f32 ${ONE} ${ONE} ${ONE} single`);
      entities.push({ kind: 'add2d', id: 'single', values: [1, 1, 1] });
    }
    const stream = streamOf(['start 2', ...messages, `step 0 ${entities.length}`]);
    t.deepEqual(read(stream, 0, cutsAt).steps, [{ entities, readings: [] }]);
  };
  fc.assert(fc.property(fc.array(pack, { maxLength: 4 }), cuts, check), { ...SEEDED, numRuns: 50 });
});

test("Node's decoder and the portable one give the same bytes, and refuse damage", (t) => {
  const check = (bytes, pick, damage) => {
    const digits = Buffer.from(Buffer.from(bytes).toString('base64'));
    const damaged = digits.with(pick % (digits.length - 2), damage);
    for (const decode of [decodeBase64, decodeByPairs]) {
      const buffer = new ArrayBuffer(8 + digits.length);
      t.deepEqual(new Uint8Array(buffer, 8, decode(digits, buffer, 8)), bytes);
      t.is(decode(damaged, buffer, 8), -1);
    }
  };
  const damage = fc.constantFrom(0, 32, 33, 61, 200);
  fc.assert(fc.property(fc.uint8Array({ minLength: 1 }), fc.nat(), damage, check), SEEDED);
});

test('a lost or doubled message, or a stream cut short, is always refused', (t) => {
  fc.assert(
    fc.property(run, fc.nat(), (steps, pick) => {
      const messages = messagesOf(steps);
      const [at, whole] = [pick % messages.length, Buffer.from(streamOf(messages))];
      const damaged = [
        streamOf(messages.toSpliced(at, 1)),
        streamOf(messages.toSpliced(at, 0, messages[at])),
        whole.subarray(0, pick % whole.length),
      ];
      for (const stream of damaged)
        t.true(isRefusal(t.throws(() => read(stream, steps.length - 1))));
    }),
    SEEDED,
  );
});

test('damaged bytes give a plain refusal or every step, and the same whatever the chunks', (t) => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 3 })), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(run, edits, cuts, (steps, changes, cutsAt) => {
      const bytes = [...Buffer.from(streamOf(messagesOf(steps)))];
      for (const [at, removed, added] of changes)
        bytes.splice(at % bytes.length, removed, ...added);
      const [whole, chunked] = [[], cutsAt].map((where) => {
        try {
          return read(bytes, steps.length - 1, where).steps;
        } catch (error) {
          if (!isRefusal(error)) throw error;
          return error.message;
        }
      });
      t.deepEqual(chunked, whole);
      t.true(typeof whole === 'string' || whole.length === steps.length);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

for (const [what, messages, expected] of [
  ['no message', [], /exited with code 0 and sent no message/],
  [
    'an early exit',
    ['start 1', 'step 0 0'],
    /exited with code 0 before reporting it. Report every step from 0 to 1/,
  ],
  ['a repeated step', ['start 1', 'step 0 0', 'step 0 0'], /repeated step 0/],
  ['a missing step', ['start 1', 'step 1 0'], /jumped to step 1/],
  [
    'a step too many',
    ['start 1', 'step 0 0', 'step 1 0', 'step 2 0'],
    /went on after the last step/,
  ],
  ['another version', ['start 3 with more words'], /speaks version 3/],
  ['an empty pack', ['start 2', 'pack add f32'], /needs whole entities in base64/],
  ['a pack cut short', ['start 2', `pack add2d f32 ${'A'.repeat(20)}`], /needs whole entities/],
  ['a damaged pack', ['start 2', `pack add2d f32 AA!${'A'.repeat(19)}==`], /needs whole entities/],
  ['an unknown message', ['start 1', 'adds 1'], /"@samesim adds 1", which needs one of add, add2d/],
  ['a short value', ['start 1', `add2d f32 ${ONE} 3f80 ${ONE} 1`], /needs 8 hex digits at byte 29/],
  ['a decimal value', ['start 1', 'reading f32 1.000000 hp'], /needs 8 hex digits/],
  ['no id', ['start 1', `add2d f32 ${ONE} ${ONE} ${ONE}`], /needs an id/],
  ['words after a step', ['start 1', 'step 0 0 0'], /needs the end of the line/],
  [
    'a reading sent twice',
    ['start 1', `reading f32 ${ONE} hp`, `reading f32 ${ONE} hp`],
    /"hp" was sent twice/,
  ],
  ['an endless line', ['start 1', `skip ${'x'.repeat(5000)}`], /more than 4,096 bytes/],
]) {
  test(`it names ${what}`, (t) => {
    t.throws(() => read(streamOf(messages), 1), { message: expected });
  });
}

function isRefusal(error) {
  return error instanceof EarlyExit || error instanceof RuleError;
}
