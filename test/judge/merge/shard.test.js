import test from 'ava';
import fc from 'fast-check';
import { parseShard, takeShard } from '../../../harness/judge/merge/shard.ts';

test('shards share out every scene once, evenly, in whatever order the scenes come', (t) => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.string()), fc.integer({ min: 1, max: 12 }), (names, count) => {
      const split = (list) =>
        Array.from({ length: count }, (_, at) =>
          takeShard(
            list.map((name) => ({ name })),
            { index: at + 1, count },
          ),
        );
      const shards = split(names);
      const sizes = shards.map(({ length }) => length);
      t.deepEqual(
        shards
          .flat()
          .map(({ name }) => name)
          .sort(),
        names.toSorted(),
      );
      t.deepEqual(split(names.toReversed()), shards);
      t.true(Math.max(...sizes) - Math.min(...sizes) <= 1);
    }),
    { seed: 8, numRuns: 50 },
  );
});

test('a shard is i/n, from 1', (t) => {
  t.deepEqual(parseShard('2/4'), { index: 2, count: 4 });
  for (const bad of ['0/2', '3/2', '1/0', '1', '', '/', '1/2/3', '-1/2', '1.5/2', '1/1001', 2]) {
    t.true(
      t
        .throws(() => parseShard(bad), { name: 'UsageError' })
        .message.startsWith(`--shard is ${JSON.stringify(bad)}. Give it as i/n`),
    );
  }
});
