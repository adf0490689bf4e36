import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import test from 'ava';
import { openProject } from '../../harness/project/project.ts';
import { RunQueue } from '../../harness/session/run-queue.ts';
import { createProject } from '../support/project.js';

/** Asks for `count` runs, and ends them oldest first. Gives how many were going before each end. */
async function countGoing(settings, count) {
  const queue = new RunQueue(settings);
  const going = [];
  const results = Array.from({ length: count }, (_, index) =>
    queue.add(() => new Promise((resolve) => going.push(() => resolve(index)))),
  );
  const counts = [];
  for (let ended = 0; ended < count; ended++) {
    for (let turn = 0; turn < 3; turn++) await nextTurn();
    counts.push(going.length);
    going.shift()();
  }
  return { counts, results: await Promise.all(results) };
}

test('by default, only the last run starts without a free core', async (t) => {
  const settings = { jobs: 2, hasJobsLimit: false };
  t.deepEqual((await countGoing(settings, 3)).counts, [3, 2, 1]);
  t.deepEqual(await countGoing(settings, 6), {
    counts: [2, 2, 2, 3, 2, 1],
    results: [0, 1, 2, 3, 4, 5],
  });
});

test("the user's own limit is never passed, nor that of a single core", async (t) => {
  t.deepEqual((await countGoing({ jobs: 2, hasJobsLimit: true }, 3)).counts, [2, 2, 1]);
  t.deepEqual((await countGoing({ jobs: 1, hasJobsLimit: false }, 2)).counts, [1, 1]);
});

test('a run that rejects frees its place', async (t) => {
  const queue = new RunQueue({ jobs: 1, hasJobsLimit: true });
  await t.throwsAsync(queue.add(() => Promise.reject(new Error('gone'))));
  t.is(await queue.add(async () => 'next'), 'next');
});

test('jobs are a limit whether the call or the config sets them', async (t) => {
  const jobs = availableParallelism();
  const plain = createProject(t).root;
  const configured = createProject(t, { 'samesim.config.json': { jobs } }).root;
  t.like(await openProject({ cwd: plain }), { jobs, hasJobsLimit: false });
  t.like(await openProject({ cwd: plain, jobs }), { jobs, hasJobsLimit: true });
  t.like(await openProject({ cwd: configured }), { jobs, hasJobsLimit: true });
});
