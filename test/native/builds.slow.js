import test from 'ava';
import { counterScene, createProject } from '../support/project.js';
import { adoptedScene, createAdoptedProject } from './adopt-support.js';
import { counterProgram, notRunOn, platformsOf, testWithEveryTarget } from './support.js';

const run = ['node', 'sim.js'];
const targets = { native: { run }, 'native:a': { run }, 'native:b': { run } };
const ranOn = ({ scene }) => [...new Set(platformsOf(scene))].join();

test('verify runs every build, sanity the desktop, and --platform those it names', async (t) => {
  const project = createAdoptedProject(t, {}, { targets });
  const verify = (...flags) => project.json(['verify', '--no-baseline', ...flags]);
  t.is(ranOn(await verify()), 'native,native:a,native:b');
  t.is(ranOn(await project.json(['sanity'])), 'native');
  const named = await verify('--platform', 'native:b');
  t.deepEqual([named.exitCode, ranOn(named)], [0, 'native,native:b']);
  t.is(notRunOn(named.scene, 'native:a').reason, 'it was not asked for');
  t.is((await verify('--platform', 'native:c')).exitCode, 3);
  t.is((await verify('--platform', 'native:')).exitCode, 2);
});

test('a build leaves a baseline only by --drop-platform', async (t) => {
  const project = createAdoptedProject(t, {}, { targets });
  const rebaseline = (...flags) => project.run(['rebaseline', '--reason', 'why', ...flags]);
  const listed = () => project.readJson('baselines/sim.json').platforms.join();
  await rebaseline();
  t.is(listed(), 'native,native:a,native:b');
  t.is((await rebaseline()).exitCode, 0);
  t.is((await rebaseline('--platform', 'native:a')).exitCode, 2);

  project.write(
    'scenes/sim.scene.js',
    adoptedScene({ targets: { ...targets, 'native:b': undefined } }),
  );
  const { exitCode, all } = await project.run(['verify', '--reports', 'part']);
  t.is(exitCode, 3);
  t.regex(all, /native:b did not run: the baseline lists it, and the scene has no build/);
  t.is((await project.run(['merge', 'part'])).exitCode, 3);
  t.regex((await rebaseline()).all, /--drop-platform native:b/);
  t.is((await rebaseline('--drop-platform', 'native:a,native:b')).exitCode, 0);
  t.is(listed(), 'native');
});

test('merge expects a build only of the scenes that have it', async (t) => {
  const project = createAdoptedProject(t, {}, { targets });
  project.write('scenes/script.scene.js', counterScene());
  const verify = (...flags) => project.run(['verify', '--no-baseline', ...flags]);
  for (const index of [1, 2])
    await verify('--platform', 'node', '--shard', `${index}/2`, '--reports', `parts/${index}`);
  const merge = async (expect) =>
    (await project.run(['merge', 'parts', '--expect', expect])).exitCode;
  t.is(await merge(`node,native:a@${process.platform}-${process.arch}`), 0);
  t.is(await merge('node,native:a@sunos-x64'), 3);
  t.is(await merge('node,native:c'), 3);
});

testWithEveryTarget('every kind of target takes labels', async (t) => {
  const target = (...compiler) => ({
    build: [...compiler, '-I{include}', 'sim.c', '-o', '{out}/sim'],
    run: ['{out}/sim'],
  });
  const native = {
    sources: ['sim.c'],
    targets: {
      native: target('gcc', '-DKICK=0'),
      'native:broken': target('gcc'),
      'native-arm64:debug': target('aarch64-linux-gnu-gcc', '-DKICK=0'),
      'wasm32:odd': target('clang', '--target=wasm32-wasi', '-DKICK=1'),
    },
  };
  const project = createProject(t, {
    'scenes/sim.c': counterProgram({ step: 'if (step == 7) transform.y = KICK;' }),
    'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [10], native })};`,
  });
  const result = await project.json(['verify', '--no-baseline', '--platform', 'node,native-arm64']);
  t.is(ranOn(result), 'native,node:odd,native-arm64:debug');
  t.deepEqual(
    result.scene.findings.map(({ next }) => next),
    [
      'npx samesim explain sim --platform native,node:odd',
      'npx samesim verify sim --platform native:broken',
    ],
  );
  t.true(project.exists('reports/builds/sim.native%3Abroken.log'));
  const { scene } = await project.json(['explain', 'sim', '--platform', 'native,node:odd']);
  t.like(scene.divergence, { step: 7, field: 'y', sides: ['native', 'node:odd'] });
  t.is((await project.run(['doctor', '--platform', 'native-arm64:debug'])).exitCode, 0);
});
