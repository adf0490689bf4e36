import test from 'ava';
import fc from 'fast-check';
import { mutateReplay } from '../../harness/hunt/mutate.ts';
import { countChanges, padded, shrinkInputs } from '../../harness/hunt/shrink.ts';
import { SeededRandom } from '../../harness/probe/random.ts';

const SEEDED = { seed: 18, numRuns: 40 };
const noise = fc.array(fc.constantFrom('a', 'b', 'c'), {
  minLength: 30,
  maxLength: 200,
  size: 'max',
});

/** `showsAt` gets a game's letters as one text, and gives the step of its fault, or 0. */
async function shrink(lines, showsAt, hasTime = () => true) {
  const stepOf = (candidate) => showsAt(padded(candidate, lines.length).join('')) || undefined;
  const trials = { test: async (all) => all.map(stepOf), hasTime, onSmaller() {} };
  const shrunk = await shrinkInputs(lines.slice(0, stepOf(lines)), trials);
  return { ...shrunk, text: shrunk.lines.join('') };
}

const endOf = (pattern) => (text) => pattern.exec(text)?.[0].length ?? 0;

test('a combination is shrunk to itself, whatever lies around it', async (t) => {
  const property = fc.asyncProperty(noise, noise, async (before, after) => {
    const { text } = await shrink([...before, ...'xyx', ...after], endOf(/^.*?xyx/));
    t.is(text, 'xyx');
  });
  await fc.assert(property, SEEDED);
});

test('a fault that needs time keeps its earliest step, and loses its changes', async (t) => {
  const property = fc.asyncProperty(noise, async (before) => {
    const { lines } = await shrink([...before, ...'xy'], endOf(/^.{25,}?xy/));
    t.deepEqual([lines.length, countChanges(lines)], [27, 1]);
  });
  await fc.assert(property, SEEDED);
});

test('presses that lie far apart are brought together', async (t) => {
  const property = fc.asyncProperty(noise, noise, async (first, second) => {
    const { text } = await shrink(['x', ...first, 'y', ...second, 'z'], endOf(/^.*?x.*?y.*?z/));
    t.is(text, 'xyz');
  });
  await fc.assert(property, SEEDED);
});

test('with no time left it says so, and gives a game that shows the fault', async (t) => {
  const shrunk = await shrink([...'abcxy'], endOf(/^.*?xy/), () => false);
  t.like(shrunk, { text: 'abcxy', isComplete: false });
});

test('a mutated replay keeps its length and its kinds of command', (t) => {
  const kinds = [null, { move: [1, 2], run: false }, { move: [3, 4], run: false }, { say: 'hi' }];
  const replay = Array.from({ length: 50 }, (_, step) => JSON.stringify(kinds[(step >> 2) % 4]));
  const games = Array.from({ length: 200 }, (_, seed) =>
    mutateReplay(replay, new SeededRandom(seed)),
  );
  t.true(games.every(({ length }) => length === 50));
  t.true(new Set(games.map(String)).size > 180);
  const lines = [...new Set(games.flat())];
  const wellFormed = /^(null|{"move":\[[13],[24]\],"run":(true|false)}|{"say":"hi"})$/;
  t.deepEqual(
    lines.filter((line) => !wellFormed.test(line)),
    [],
  );
  t.true(lines.includes('{"move":[1,4],"run":false}'));
  t.true(lines.includes('{"move":[1,2],"run":true}'));
});

test('any JSON can be mutated', (t) => {
  const replays = fc.array(fc.json({ maxDepth: 3 }), { minLength: 1, maxLength: 12 });
  const property = fc.property(replays, fc.nat(), (replay, seed) => {
    const mutated = mutateReplay(replay, new SeededRandom(seed));
    t.is(mutated.map((line) => JSON.parse(line)).length, replay.length);
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});
