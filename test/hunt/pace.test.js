import test from 'ava';
import { Pace } from '../../harness/hunt/pace.ts';

/** The sizes of the first four batches of games that take `gameMs` each. */
function sizesOf({ gameMs, laterStartMs = 100, leftMs = Infinity, inputLength = 0 }) {
  const pace = new Pace(60, inputLength);
  return [100, laterStartMs, laterStartMs, laterStartMs].map((startMs) => {
    const size = pace.nextSize(0, leftMs);
    pace.note({ size, playingMs: size * gameMs, wallMs: size * gameMs + startMs });
    return size;
  });
}

test('starts that grow slow do not keep the batches small', (t) => {
  t.deepEqual(sizesOf({ gameMs: 1, laterStartMs: 1600 }), [2, 32, 512, 1500]);
});

test('a batch is short enough for progress, for the time that is left and for one message', (t) => {
  t.deepEqual(sizesOf({ gameMs: 150 }), [2, 10, 10, 10]);
  t.deepEqual(sizesOf({ gameMs: 150, leftMs: 400 }), [2, 2, 2, 2]);
  t.deepEqual(sizesOf({ gameMs: 1, inputLength: 1e6 }), [2, 16, 16, 16]);
});
