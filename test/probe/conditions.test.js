import test from 'ava';
import { probe } from '../support/probe.js';

/** Runs a scene for `lastStep` steps whose hooks come from `hooksOf(state, job)`. */
async function run(conditions, hooksOf, lastStep = 120) {
  const scene = {
    steps: [lastStep],
    create({ job }) {
      const state = { n: 0 };
      const { step, ...hooks } = hooksOf(state, job);
      return {
        step: () => (state.n++, step?.()),
        transforms: (out) => out.add2d(0, state.n, 0, 0),
        ...hooks,
      };
    },
  };
  const { result, failure } = await probe(scene, { conditions });
  if (failure) throw new Error(failure.message);
  return result;
}

test('render is called as an accumulator loop would call it', async (t) => {
  for (const [frames, dt, count] of [
    [30, 1 / 30, 60],
    [60, 1 / 60, 120],
    [144, 1 / 144, 290],
    ['half-rate', 1 / 60, 241],
  ]) {
    const seen = [];
    await run({ frames }, (state) => ({ render: (frame) => seen.push({ ...frame, n: state.n }) }));
    t.is(seen.length, count);
    const stepSeconds = frames === 'half-rate' ? 1 / 30 : 1 / 60;
    t.true(
      seen.every(
        (frame, index) =>
          frame.dt === dt &&
          Math.abs((frame.n + frame.alpha) * stepSeconds - (index + 1) * dt) < 1e-9,
      ),
    );
  }
});

test('uneven frames follow the seed', async (t) => {
  const framesWith = async (seed) => {
    const seen = [];
    await run({ frames: 'uneven', seed }, () => ({ render: ({ dt }) => seen.push(dt) }));
    return seen;
  };
  const first = await framesWith(1);
  t.true(new Set(first).size > 20);
  t.deepEqual(await framesWith(1), first);
  t.notDeepEqual(await framesWith(2), first);
});

test('noise sends every kind of event, T among the keys, even in a short scene', async (t) => {
  const events = [];
  await run(
    { noise: 'hook' },
    (state) => ({ hostEvent: (event) => events.push({ ...event, n: state.n }) }),
    4,
  );
  t.deepEqual([...new Set(events.map(({ type }) => type))].sort(), [
    'click',
    'focus',
    'key',
    'power',
  ]);
  t.true(['t', 'T'].every((key) => events.some((event) => event.key === key)));
  t.true(events.every(({ n }) => n < 4));
});

function requestingJobs(arrivals) {
  return (state, job) => ({
    step() {
      const asked = state.n;
      for (const part of [0, 1])
        job(() => part).then(() =>
          arrivals.push({ order: asked * 2 + part, delay: state.n - asked }),
        );
    },
  });
}

test('a plain run delivers jobs in order, before the next step', async (t) => {
  const arrivals = [];
  await run({}, requestingJobs(arrivals));
  t.deepEqual(
    arrivals,
    Array.from({ length: 240 }, (_, index) => ({ order: index + 2, delay: 0 })),
  );
});

test('a plain run keeps the order even when later work finishes first', async (t) => {
  const arrivals = [];
  await run(
    {},
    (state, job) => ({
      step() {
        job(() => new Promise((resolve) => setTimeout(resolve, 5))).then(() =>
          arrivals.push('slow'),
        );
        job(() => 0).then(() => arrivals.push('quick'));
      },
    }),
    1,
  );
  t.deepEqual(arrivals, ['slow', 'quick']);
});

test('late jobs are held for 0 to 8 steps and shuffled', async (t) => {
  const arrivals = [];
  await run({ lateJobs: true, seed: 3 }, requestingJobs(arrivals));
  t.deepEqual([...new Set(arrivals.map(({ delay }) => delay))].sort(), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
  const arrivalStep = ({ order, delay }) => Math.floor(order / 2) + delay;
  t.true(
    arrivals
      .slice(1)
      .some(
        (later, index) =>
          later.order < arrivals[index].order &&
          arrivalStep(later) === arrivalStep(arrivals[index]),
      ),
  );
});

test('a step that waits gets every held job, errors included', async (t) => {
  const results = [];
  await run(
    { lateJobs: true },
    (state, job) => {
      let previous;
      return {
        async step() {
          results.push(
            await previous,
            await job(() => state.n),
            await job(() => JSON.parse('{')).catch(({ name }) => name),
          );
          previous = job(() => -state.n);
        },
      };
    },
    2,
  );
  t.deepEqual(results, [undefined, 1, 'SyntaxError', -1, 2, 'SyntaxError']);
});

test('jobs that wait for other jobs finish, in a plain run and late', async (t) => {
  for (const conditions of [{}, ...[1, 2, 3, 4].map((seed) => ({ lateJobs: true, seed }))]) {
    const results = [];
    await run(
      conditions,
      (state, job) => ({
        async step() {
          const first = job(() => 1);
          const second = job(async () => (await first) + 1);
          job(async () => (await job(() => 0)) + (await second));
          results.push(
            await job(async () => (await job(() => 10)) + (await job(() => 100)) + (await second)),
          );
        },
      }),
      10,
    );
    t.deepEqual(results, Array(10).fill(112));
  }
});

test('rollback runs every step twice, from a clone, and each enters the trail once', async (t) => {
  let stepCalls = 0;
  const hooks = (state) => ({
    step: () => void stepCalls++,
    save: () => state,
    restore: (saved) => Object.assign(state, saved),
  });
  const rolledBack = await run({ restore: 'rollback' }, hooks);
  t.is(stepCalls, 240);
  t.is(rolledBack.restoreMismatchStep, undefined);
  t.is(rolledBack.trail, (await run({}, hooks)).trail);
});

test('a step that differs only the first time is still caught', async (t) => {
  const hooks = (state) => ({
    save: () => ({ n: state.n++ }),
    restore: (saved) => Object.assign(state, saved),
  });
  const rolledBack = await run({ restore: 'rollback' }, hooks);
  t.is(rolledBack.trail, (await run({}, hooks)).trail);
  t.is(rolledBack.restoreMismatchStep, 1);
});
