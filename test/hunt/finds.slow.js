import test from 'ava';
import { execa } from 'execa';
import { createMonitor } from '../../dist/kit/monitor.js';
import { createNativeProject, testWithGcc } from '../native/support.js';
import { testWith } from '../platforms/support.js';
import { cli } from '../support/project.js';
import { createHunt, replayOf } from './support.js';

/** Runs a suggested command as it is printed, through a shell. */
async function paste({ root }, command, more = '') {
  const line = command.replace(/^npx samesim/, `"${process.execPath}" "${cli}"`);
  return execa(`${line} ${more}`, { cwd: root, shell: true, reject: false });
}

async function followNext(project, { next }) {
  const { exitCode, stdout } = await paste(project, next, '--json');
  return { exitCode, ...JSON.parse(stdout).scenes[0] };
}

test.serial('a rare flaky game is found, shrunk, explained and kept', async (t) => {
  const project = createHunt(t, { step: 'if (w.streak === 4 && w.n >= 30) w.x += Math.random();' });
  const { exitCode, scene } = await project.hunt();
  const { found } = scene;
  t.is(exitCode, 1);
  t.like(found, { verdict: 'flaky', step: 30, inputChanges: 1, game: scene.games });
  t.true(found.game > 2 && found.original.inputChanges > 10);
  t.is(project.read(found.replay).trim().split('\n').length, 61);

  const explained = await followNext(project, found);
  t.like(explained, { exitCode: 1, divergence: { step: 30, path: 'x' } });
  t.regex(JSON.stringify(explained.divergence), /scenes\/a\.scene\.js:10/);

  t.is((await paste(project, found.regression.command)).exitCode, 0);
  const kept = await project.json(['sanity', found.regression.file]);
  t.like(kept.scene, { verdict: 'flaky', divergence: { step: 30 } });
  project.write(
    'scenes/a.scene.js',
    project.read('scenes/a.scene.js').replace('Math.random()', '1'),
  );
  t.is((await project.run(['sanity', found.regression.file])).exitCode, 0);
});

test.serial('--seed decides the find, whatever the jobs and the shards', async (t) => {
  const step = 'if (seed % 13 === 5) w.x += Math.random();';
  const project = createHunt(t, { keys: '', step });
  const foundBy = async (...flags) => (await project.hunt(...flags)).scene.found;
  const found = await foundBy('--seed', '3');
  t.like(found, { step: 1, replay: null });
  t.is(found.seed % 13, 5);
  t.deepEqual(await foundBy('--seed', '3', '--jobs', '1'), found);
  t.not((await foundBy('--seed', '4')).seed, found.seed);
  const share = (index) => ['--seed', '3', '--tries', `${found.game + 3}`, '--shard', `${index}/3`];
  t.deepEqual(await foundBy(...share(((found.game - 1) % 3) + 1)), found);
  t.not((await foundBy(...share((found.game % 3) + 1)))?.game, found.game);
});

testWith('chromium')('a difference between platforms is found in a mutated replay', async (t) => {
  const recorded = Array.from({ length: 60 }, (_, step) => ({ left: step < 20, fire: step > 40 }));
  const project = createHunt(
    t,
    {
      keys: "replay: './a.jsonl',",
      step: "if (input.left && input.fire) w.x += typeof window === 'object' ? 1 : 2;",
    },
    { 'scenes/a.jsonl': replayOf(recorded) },
  );
  const { found } = (await project.hunt('--platform', 'chromium')).scene;
  t.like(found, { verdict: 'diverged', step: 1, inputChanges: 0 });
  const explained = await followNext(project, found);
  t.like(explained, { exitCode: 1, verdict: 'diverged', divergence: { step: 1 } });
});

test.serial('a snapshot that misses a rare value is found under restore', async (t) => {
  const project = createHunt(t, {
    create: 'let bonus = 0;',
    step: 'if (w.streak === 4) bonus++; w.x += bonus;',
    hooks: 'save: () => ({ ...w }), restore(saved) { Object.assign(w, saved); },',
  });
  const { found } = (await project.hunt('--variation', 'restore', '--seed', '5')).scene;
  t.like(found, { verdict: 'fragile', inputChanges: 0 });
  t.regex(found.regression.source, /variations: \["restore"\]/);
  const explained = await followNext(project, found);
  t.like(explained, { exitCode: 1, verdict: 'fragile', divergence: { step: found.step } });
});

test.serial("a timer comes due in a process's later games too", async (t) => {
  const create = 'if (seed % 11 === 3) setTimeout(() => w.x++, 500);';
  const project = createHunt(t, { keys: '', create });
  const { found } = (await project.hunt('--variation', 'timers', '--tries', '40')).scene;
  const { found: alone } = (await project.hunt('--variation', 'timers', '--fresh')).scene;
  t.true(found.game > 3);
  t.deepEqual(found, alone);
});

for (const [name, fault, message] of [
  ['throws', 'null.x;', /at step 4, step\(\) threw TypeError/],
  ['exits', 'process.exit(7);', /exit with code 7/],
]) {
  test.serial(`a game that ${name} under some input is a find`, async (t) => {
    const project = createHunt(t, { step: `if (w.streak === 4) ${fault}` });
    const { exitCode, scene } = await project.hunt();
    t.is(exitCode, 1);
    t.like(scene.found, { verdict: 'crashed', step: 4, inputChanges: 0 });
    t.regex(scene.found.message, message);
    t.regex((await followNext(project, scene.found)).findings[0].message, message);
  });
}

test.serial('a hang is a find, and is shrunk to its step', async (t) => {
  const keys = 'steps: [6], inputs: (random) => ({ fire: random() < 0.2 }),';
  const project = createHunt(t, { keys, step: 'while (w.streak === 2);' });
  const { found } = (await project.hunt('--timeout', '1', '--tries', '12')).scene;
  t.regex(found.message, /hangs/);
  t.like(found, { step: 2, inputChanges: 0, original: { step: 6 } });
});

test.serial("a player's dump is tried as it was played, and its seed stays text", async (t) => {
  const seed = '0, x: process.exit(9) }; // "\n';
  const monitor = createMonitor({ seed });
  for (let step = 1; step <= 70; step++) monitor.step({ fire: step % 9 > 4 }, step);
  const step = `if (seed.length === ${seed.length} && w.streak === 4) w.n += Math.random();`;
  const project = createHunt(t, { step }, { 'bob.desync': monitor.dump() });
  const { found, notices } = (await project.hunt('--replay', 'bob.desync')).scene;
  t.like(found, { seed, game: 1, step: 4, original: { step: 8 } });
  t.regex(notices.join(), /has 70 steps, and only its first 60/);
  t.like(await followNext(project, found), { exitCode: 1, divergence: { step: 4 } });
  await paste(project, found.regression.command);
  t.is((await project.run(['sanity', found.regression.file])).exitCode, 1);
});

test.serial("a scene's own dump does not fix the seed of every game", async (t) => {
  const monitor = createMonitor({ seed: 7 });
  for (let step = 1; step <= 60; step++) monitor.step(null, step);
  const project = createHunt(
    t,
    { keys: "replay: './a.desync'," },
    { 'scenes/a.desync': monitor.dump() },
  );
  t.like(await project.hunt('--tries', '8'), { exitCode: 0, scene: { games: 8 } });
});

test.serial('the saved replay ends in a way that the game survives', async (t) => {
  const step = 'if (w.streak === 3) w.x += Math.random(); if (w.streak > 20) throw new Error();';
  const project = createHunt(t, { step });
  const { found } = (await project.hunt()).scene;
  t.like(found, { verdict: 'flaky', step: 3 });
  t.is((await followNext(project, found)).exitCode, 1);
});

testWithGcc('a native scene is hunted by its seed and its replay', async (t) => {
  const program = {
    top: '#include <unistd.h>',
    create: 'char line[16]; transform.y = scene.seed % 100;',
    step: "if (*samesim_input(line, 16) == '1' && step < 30 && scene.seed % 2) transform.z = getpid();",
  };
  const recorded = Array.from({ length: 40 }, (_, step) => (step > 30 ? 1 : 0));
  const files = { 'scenes/a.jsonl': replayOf(recorded) };
  const project = createNativeProject(t, program, { replay: './a.jsonl' }, files);
  const { exitCode, scene } = await project.json(['hunt', 'sim', '--tries', '100']);
  t.is(exitCode, 1);
  t.like(scene.found, { verdict: 'flaky', step: 1 });
  await paste(project, scene.found.regression.command);
  t.is((await project.run(['sanity', scene.found.regression.file])).exitCode, 1);
});
