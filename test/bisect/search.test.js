import test from 'ava';
import fc from 'fast-check';
import { MOST_SKIPS, searchLine } from '../../harness/hunt/bisect/search.ts';

test('the boundary is the narrowest that the commits which build allow', async (t) => {
  const lines = fc.array(fc.boolean(), { maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(lines, fc.nat(70), async (builds, first) => {
      const asked = [];
      const boundary = await searchLine(builds.length, async (index) => {
        asked.push(index);
        if (!builds[index]) return 'skipped';
        return index < first ? 'same' : 'changed';
      });
      const changed = builds.indexOf(true, first);
      t.deepEqual(boundary, {
        same: builds.slice(0, first).lastIndexOf(true),
        changed: changed < 0 ? builds.length : changed,
      });
      t.is(new Set(asked).size, asked.length);
    }),
    { seed: 1 },
  );
});

test('a million commits take 21 tries, and those that do not build stop at the limit', async (t) => {
  let tries = 0;
  const counted = (judge) => async (index) => {
    tries++;
    return judge(index);
  };
  const found = await searchLine(
    1e6,
    counted((index) => (index < 123_456 ? 'same' : 'changed')),
  );
  t.deepEqual(found, { same: 123_455, changed: 123_456 });
  t.true(tries <= 21);
  tries = 0;
  await searchLine(
    1e6,
    counted(() => 'skipped'),
  );
  t.is(tries, MOST_SKIPS);
});
