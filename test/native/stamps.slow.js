import { chmodSync } from 'node:fs';
import test from 'ava';
import { execa } from 'execa';
import { createProject } from '../support/project.js';
import { adoptedScene, createAdoptedProject, script, STAMPS } from './adopt-support.js';
import { platformsOf, testWithEveryTarget } from './support.js';

const EXACT_STEP = /(first at|from|diverges .* at) step [1-9]/;
const between = ({ divergence: { after, step } }) => [after, step];

test('opaque digests get a baseline, a summary, a merge and reports', async (t) => {
  const stamps = String.raw`step=(?<step>\d+) hash=(?<digest>\S+)`;
  const project = createAdoptedProject(t, { each: "hash = '<B>' + hash;" }, { stamps });
  t.is((await project.run(['rebaseline', '--reason', 'first'])).exitCode, 0);
  const { scene } = await project.json(['verify', '--reports', 'part']);
  t.is(scene.verdict, 'match');
  t.regex(scene.notices[0], /5 stamps .* Nothing between them was seen/);
  t.is((await project.json(['merge', 'part'])).scene.verdict, 'match');
  t.regex(project.read('reports/report.html'), /&lt;B&gt;d3/);

  project.write('scenes/sim.js', script({ each: "hash = (step > 25 ? '<b>' : '<B>') + hash;" }));
  const changed = await project.json(['verify']);
  t.deepEqual([changed.scene.verdict, between(changed.scene)], ['changed', [20, 30]]);
  t.not(changed.scene.programHashes.native, scene.programHashes.native);
  const { all } = await project.run(['rebaseline', '--reason', 'second']);
  t.regex(all, /2 of 5 stamps, from that of step 30; digest <B>d3 -> <b>d3/);
});

test('a difference lies between two stamps, also after the last of steps', async (t) => {
  const each = "if (isOther && step > 53) hash += '0';";
  const project = createAdoptedProject(t, { each, last: 80 }, { hasOther: true });
  const verified = await project.json(['verify', '--no-baseline']);
  t.deepEqual([verified.scene.verdict, between(verified.scene)], ['diverged', [50, 60]]);
  const { exitCode, all } = await project.run(['explain', 'sim']);
  t.is(exitCode, 1);
  t.regex(all, /native:other after step 50 and by step 60/);
  const [scene] = project.readJson('reports/report.json').scenes;
  t.deepEqual(between(scene), [50, 60]);
  t.notRegex(all + project.read('reports/report.html'), EXACT_STEP);

  // With no build, there is nowhere to put {flags}.
  const { notTested } = scene.divergence.cause;
  t.regex(notTested[0], /^fused multiply-add .* Give native and native:other a build/);
  t.notRegex(notTested.join('\n'), /put \{flags\}/i);
});

test('a flaky first stamp is not taken for the first step', async (t) => {
  // A shell reads no clock and starts no thread, which spares explain hundreds of runs.
  const run = ['sh', '-c', 'for step in 10 20 30 40; do echo step=$step hash=$step$$; done'];
  const project = createAdoptedProject(t, {}, { run });
  t.regex((await project.run(['sanity'])).all, /flaky: .*by step 10, the first stamp/);
  t.regex((await project.run(['explain', 'sim'])).all, /is flaky by step 10, the first stamp/);
});

test('a stamp that one run lacks is no difference, and hides none', async (t) => {
  const each = 'if (isOther && step === 30) continue;';
  const project = createAdoptedProject(t, { each }, { hasOther: true });
  const { exitCode, scene } = await project.json(['verify', '--no-baseline']);
  t.is(exitCode, 3);
  t.regex(scene.findings[0].message, /native:other.*no stamp for step 30/);
  project.write('scenes/sim.js', script({ each: `${each} if (isOther && step > 30) hash = 'f';` }));
  t.deepEqual(between((await project.json(['explain', 'sim'])).scene), [20, 40]);
});

test('explain finds the hunk that changed a script', async (t) => {
  const project = createAdoptedProject(t, { last: 60 });
  await project.run(['rebaseline', '--reason', 'first']);
  const git = (...args) =>
    execa('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: project.root,
    });
  await git('init');
  await git('add', 'scenes', 'baselines', 'samesim.config.json');
  await git('commit', '-m', 'first');
  project.write('scenes/sim.js', script({ last: 60, each: "if (step > 55) hash = '1';" }));
  const { scene } = await project.json(['explain', 'sim']);
  t.deepEqual([between(scene), scene.divergence.cause.kind], [[50, 60], 'change']);
});

test('a program is found by its path or a variable, and one that is not there is unverified', async (t) => {
  const project = createProject(t, { 'bin/sim': `#!/usr/bin/env node\n${script()}` });
  chmodSync(project.path('bin/sim'), 0o755);
  const check = async (program, env) => {
    project.write('scenes/sim.scene.js', adoptedScene({ run: [program] }));
    const { scene } = await project.json(['sanity'], { env });
    return scene.findings[0]?.message ?? scene.verdict;
  };
  t.is(await check('../bin/sim'), 'agreed');
  t.is(await check('{env:GAME}/sim', { GAME: project.path('bin') }), 'agreed');
  t.regex(await check('{env:GAME}/sim'), /GAME is not set/);
  t.regex(await check('../bin/gone'), /run names \.\.\/bin\/gone, which is not a file/);
});

testWithEveryTarget('explain proves a cause from stamps, on every kind of target', async (t) => {
  const target = (...compiler) => ({
    build: [...compiler, '-O2', '{flags}', 'sim.c', '-o', '{out}/sim'],
    run: ['{out}/sim'],
  });
  const targets = {
    native: target('gcc'),
    'native-arm64': target('aarch64-linux-gnu-gcc'),
    wasm32: target('clang', '--target=wasm32-wasi'),
  };
  const project = createProject(t, {
    'scenes/sim.scene.js': adoptedScene({ sources: ['sim.c'], stamps: STAMPS, targets }),
    'scenes/sim.c': `#include <stdio.h>
int main(void) {
  volatile float rate = 1.37f;
  union { float x; unsigned bits; } state = { 0.1f };
  for (int step = 0; step <= 40; step++) {
    state.x = step > 20 ? state.x * rate + 0.3f : state.x + 1;
    if (step % 10 == 0) fprintf(stderr, "step=%d hash=%x n=1\\n", step, state.bits);
  }
}`,
  });
  const { scene } = await project.json(['explain', 'sim', '--platform', 'node,native-arm64']);
  t.deepEqual(platformsOf(scene), ['native', 'native', 'node', 'native-arm64', 'native-arm64']);
  t.deepEqual([between(scene), scene.divergence.cause.kind], [[20, 30], 'fma']);
  t.regex(scene.divergence.cause.evidence, /agree at each stamp up to step 40/);
});
