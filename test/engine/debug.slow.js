import { join } from 'node:path';
import test from 'ava';
import { execaNode } from 'execa';
import { createProject, repository } from '../support/project.js';

/** The repository's own pong, with its baseline, after `edit`. */
function pongWith(t, edit) {
  const project = createProject(t, { 'samesim.config.json': { platforms: ['node'] } });
  for (const path of ['engine', 'scenes/common', 'scenes/pong.scene.ts', 'baselines/pong.json'])
    project.copy(path, path);
  project.linkPackages();
  project.write('scenes/pong.scene.ts', edit(project.read('scenes/pong.scene.ts')));
  const debug = (...args) =>
    execaNode(join(repository, 'scripts/debug.ts'), args, {
      cwd: project.root,
      nodeOptions: ['--import', 'tsx'],
      reject: false,
    });
  return { ...project, debug };
}

const withProbes = (source) =>
  `import { breakWhen, log, trace, watch } from '../engine/debug.ts';\n${source}`
    .replace('[track, fly]', '[log(track, ({ self }) => self.position.y), trace(fly)]')
    .replace(
      'tally, serve]',
      'breakWhen(watch(tally, ({ self }) => self.returns), ({ self }) => self.returns === 2n), serve]',
    );

const recordsOf = ({ stdout }) => stdout.split('\n').map((line) => JSON.parse(line));

test.serial('probes keep the baseline, block a new one, and are in the index', async (t) => {
  const project = pongWith(t, withProbes);
  const verified = await project.json(['verify']);
  t.like(verified, { exitCode: 0, scene: { verdict: 'match' } });
  project.remove('baselines');
  const refused = await project.run(['rebaseline', '--reason', 'with probes']);
  t.is(refused.exitCode, 3);
  t.regex(refused.stdout, /log probe on play\/track, trace probe on play\/fly/);
  const { report } = await project.json(['index', 'probes']);
  t.deepEqual(
    report.probes.map(({ file, declaration, text }) => [file, declaration, text.split('(')[0]]),
    ['log', 'trace', 'breakWhen', 'watch'].map((name) => ['scenes/pong.scene.ts', 'game', name]),
  );
  const [{ pipeline }] = (await project.json(['index', 'pipeline'])).report.scenes;
  t.deepEqual(pipeline.order.slice(1, 4), ['play/track', 'play/fly', 'rules/score']);
  t.deepEqual(pipeline.signals.at(-1), {
    name: 'serve',
    nextStep: false,
    emitters: ['rules/tally'],
    consumers: ['rules/serve'],
  });
});

test.serial('what probes write can be asked for by step and entity', async (t) => {
  const { debug } = pongWith(t, withProbes);
  t.deepEqual(
    recordsOf(await debug('pong', '--step', '5-6', '--entity', '3')).map(
      ({ step, entity, probe }) => [step, entity, probe],
    ),
    [
      [5, 3, 'log'],
      [6, 3, 'log'],
    ],
  );
  const stopped = await debug('pong', '--entity', '2');
  const records = recordsOf(stopped);
  t.deepEqual(
    records.map(({ probe, value }) => value ?? probe),
    ['0', '1', '2', 'break'],
  );
  t.is(stopped.stderr, `debug: stopped by a break in step ${records.at(-1).step}.`);
  t.like(await debug('pong', '--step', '9-2'), { exitCode: 2, stdout: '' });
});

test.serial('a stub in a helper is named by the command that the refusal gives', async (t) => {
  const project = pongWith(t, (source) =>
    `import { stub as later } from '../engine/stub.ts';\nconst slice = () => later(SLICE);\n${source}`.replace(
      '), SLICE));',
      '), slice()));',
    ),
  );
  project.remove('baselines');
  const refused = await project.run(['rebaseline', '--reason', 'with a stub']);
  t.regex(refused.stdout, /stub\(\) in a helper, which `npx samesim index holes` names/);
  const { stdout } = await project.run(['index', 'holes']);
  t.is(stdout.split('\n')[0], 'scenes/pong.scene.ts:2  in slice: later(SLICE)');
  t.regex((await project.debug('pong')).stderr, /pong has no debug probe/);
});
