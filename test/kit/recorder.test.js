import { runInNewContext } from 'node:vm';
import test from 'ava';
import fc from 'fast-check';
import { createRecorder } from '../../harness/kit/recorder.ts';

const record = (...snapshots) => {
  const recorder = createRecorder();
  for (const snapshot of snapshots) recorder.record(snapshot);
  return recorder.text();
};

test('writes the format line, then one line per step', (t) => {
  t.is(record(), '{"format":1}\n');
  t.is(
    record({ up: true, aim: [0.5, -0] }, null, 'a\nb'),
    '{"format":1}\n{"up":true,"aim":[0.5,-0]}\nnull\n"a\\nb"\n',
  );
});

test('keeps a snapshot as it was when recorded', (t) => {
  const recorder = createRecorder();
  const snapshot = { fire: false };
  recorder.record(snapshot);
  snapshot.fire = true;
  recorder.record(snapshot);
  t.is(recorder.text(), '{"format":1}\n{"fire":false}\n{"fire":true}\n');
  t.is(recorder.steps, 2);
});

test('whatever JSON can carry parses back exactly', (t) => {
  const values = [
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constant(-0),
    fc.string({ unit: 'binary' }),
    fc.boolean(),
  ];
  const snapshots = fc.anything({ values });
  fc.assert(
    fc.property(snapshots, (snapshot) =>
      t.deepEqual(JSON.parse(record(snapshot).split('\n')[1]), snapshot),
    ),
    { seed: 1 },
  );
});

test('takes bare objects, objects from another realm, and one object used twice', (t) => {
  const shared = Object.assign(Object.create(null), { x: 1 });
  t.is(
    record([shared, shared], runInNewContext('({ a: [1] })')),
    '{"format":1}\n[{"x":1},{"x":1}]\n{"a":[1]}\n',
  );
});

const cycle = { list: [] };
cycle.list.push(cycle);

for (const [snapshot, problem] of [
  [{ aim: { x: NaN } }, 'snapshot.aim.x is NaN'],
  [[0, -Infinity], 'snapshot[1] is -Infinity'],
  [{ 'left stick': 7n }, 'snapshot["left stick"] is the bigint 7n'],
  [undefined, 'snapshot is undefined'],
  [{ fire: undefined }, 'snapshot.fire is undefined'],
  [new Array(2), 'snapshot[0] is undefined'],
  [{ keys: new Map() }, 'snapshot.keys is an instance of Map'],
  [new Set(), 'snapshot is an instance of Set'],
  [new Float32Array(2), 'snapshot is an instance of Float32Array'],
  [new Date(0), 'snapshot is an instance of Date'],
  [new (class Vector {})(), 'snapshot is an instance of Vector'],
  [new (class Queue extends Array {})(), 'snapshot is an instance of Queue'],
  [Object.create({ inherited: 1 }), 'snapshot is an instance of a custom prototype'],
  [{ toJSON: () => 1 }, 'snapshot.toJSON is a function'],
  [[Symbol('up')], 'snapshot[0] is a symbol'],
  [{ [Symbol('up')]: 1 }, 'snapshot has the key Symbol(up)'],
  [Object.assign([1], { extra: 2 }), 'snapshot is an array with the property "extra"'],
  [cycle, 'snapshot.list[0] is an object that contains itself'],
]) {
  test(`refuses, and loses nothing: ${problem}`, (t) => {
    const recorder = createRecorder();
    recorder.record(1);
    const { message } = t.throws(() => recorder.record(snapshot), { instanceOf: TypeError });
    t.true(message.startsWith(`Cannot record step 2: ${problem},`), message);
    t.is(recorder.text(), '{"format":1}\n1\n');
  });
}
