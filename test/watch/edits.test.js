import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import test from 'ava';
import fc from 'fast-check';
import { isFile } from '../../harness/system/folders.ts';
import { EditWatcher } from '../../harness/watch/edits.ts';
import { createProject } from '../support/project.js';

const PATIENCE_MS = 30_000;
const OLD_FOLDERS = ['a', 'a/b', 'a/b/c'];
const FOLDERS = [...OLD_FOLDERS, 'a/b/d', 'e', 'e/f', 'e/f/g', 'h'];

const LOSSES = {
  remove: (path) => rmSync(path, { recursive: true }),
  move: (path) => renameSync(path, `${path}-moved`),
};
const SAVES = {
  inPlace: (project, folder, text) => project.write(`${folder}/one.txt`, text),
  byRename(project, folder, text) {
    project.write(`${folder}/two.tmp`, text);
    renameSync(project.path(`${folder}/two.tmp`), project.path(`${folder}/two.txt`));
  },
};

// The pauses put a save into each stage of the watcher's first look at a new folder.
const save = fc.record({
  how: fc.constantFrom(...Object.keys(SAVES)),
  folder: fc.constantFrom(...FOLDERS),
  pauseMs: fc.integer({ min: 0, max: 3 }),
});
const history = fc.record({
  loss: fc.constantFrom(...Object.keys(LOSSES)),
  lost: fc.constantFrom(...OLD_FOLDERS),
  saves: fc.array(save, { minLength: 16, maxLength: 16 }),
});

function readAll(project) {
  const paths = readdirSync(project.root, { recursive: true }).map(project.path).filter(isFile);
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}

/** A project, and what a reader knows of its files who reads one only when told of an edit. */
async function watchProject(t) {
  const project = createProject(t);
  for (const folder of OLD_FOLDERS) SAVES.inPlace(project, folder, 'old');
  const known = readAll(project);
  const watcher = new EditWatcher({
    isLeftOut: () => false,
    onError: (error) => t.fail(error.stack),
    onEdits(edits) {
      for (const { path } of edits) {
        if (isFile(path)) known[path] = readFileSync(path, 'utf8');
        else delete known[path];
      }
    },
  });
  t.teardown(() => watcher.close());
  await watcher.cover({ folders: [project.root], files: [] });

  async function catchUp() {
    const real = readAll(project);
    const end = Date.now() + PATIENCE_MS;
    while (!isDeepStrictEqual(known, real) && Date.now() < end) await delay(10);
    t.deepEqual(known, real);
  }
  return { project, catchUp };
}

test('no edit is lost while folders go and come', async (t) => {
  for (const { loss, lost, saves } of fc.sample(history, { seed: 1, numRuns: 20 })) {
    const { project, catchUp } = await watchProject(t);
    LOSSES[loss](project.path(lost));
    for (const [count, { how, folder, pauseMs }] of saves.entries()) {
      SAVES[how](project, folder, String(count));
      await delay(pauseMs);
    }
    await catchUp();
    // Each folder must still be watched.
    for (const folder of FOLDERS) SAVES.inPlace(project, folder, 'last');
    await catchUp();
  }
});
