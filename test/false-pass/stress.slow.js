// Under stress, a command gives a quick and clear result.
import { readdirSync } from 'node:fs';
import test from 'ava';
import { UsageError, verify } from '../../dist/index.js';
import { createNativeProject, testWithGcc } from '../native/support.js';
import { counterScene, createProject } from '../support/project.js';

delete process.env.GITHUB_STEP_SUMMARY;

const onNode = { 'samesim.config.json': { platforms: ['node'] } };

test('readings that would fill the report are refused at step 0', async (t) => {
  const top =
    "const readings = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [String(index).padEnd(2000, 'x'), 1]));";
  const steps = JSON.stringify(Array.from({ length: 100 }, (_, step) => step));
  const { exitCode, scene } = await createProject(t, {
    'scenes/a.scene.js': counterScene({ top, steps, hooks: 'readings: () => readings,' }),
  }).json(['sanity']);
  t.is(exitCode, 3);
  t.regex(
    scene.findings[0].message,
    /at step 0, 2,000 readings at 100 stamps would take 383 MiB, and the limit is 32 MiB/,
  );
});

test('a huge error message is cut short in every report, and keeps its line', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: "throw new Error('x'.repeat(5e7));" }),
  });
  const { scene } = await project.json(['sanity']);
  t.regex(scene.findings[0].message, /x\.\.\. \(and 49,998,0\d\d more characters\)$/);
  t.regex(scene.findings[0].details[0], /scenes\/a\.scene\.js:6/);
  for (const file of readdirSync(project.path('reports')))
    t.true(project.read(`reports/${file}`).length < 50_000, file);
});

test("under --json, a scene's text cannot drive a CI log, and is still the same text", async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({
      step: "throw new Error('##[error]a ##vso[task.complete]');",
    }),
  });
  const [crashed, refused] = [
    await project.json(['sanity']),
    await project.json(['sanity', '##[error]b']),
  ];
  for (const { all } of [crashed, refused]) t.notRegex(all, /##\w*\[/);
  t.regex(crashed.scene.findings[0].message, /##\[error\]a ##vso\[task\.complete\]/);
});

test("rebaseline removes a killed command's temporary file, and not that of one still at work", async (t) => {
  const project = createProject(t, { ...onNode, 'scenes/a.scene.js': counterScene() });
  const first = project.run(['rebaseline', '--reason', 'first']);
  await first;
  const [dead, alive] = [first.pid, process.pid].map((pid) => `.a.json.${pid}-0123456789ab.tmp`);
  for (const name of [dead, alive, '.gitkeep']) project.write(`baselines/${name}`, '');
  await project.run(['rebaseline', '--reason', 'no change']);
  t.deepEqual(readdirSync(project.path('baselines')).sort(), [alive, '.gitkeep', 'a.json']);
});

test('scenes that cannot be used are exit 2, and the others are still checked', async (t) => {
  const project = createProject(t, {
    ...onNode,
    'scenes/broken.scene.js': 'export default {',
    'scenes/flaky.scene.js': counterScene({ step: 'x += Math.random();' }),
    'scenes/misspelt.scene.js': counterScene({ hooks: 'rendr() {},' }),
    'scenes/sound.scene.js': counterScene(),
  });
  const { exitCode, stderr, report } = await project.json([
    'verify',
    '--no-baseline',
    '--reports',
    'part',
  ]);
  t.deepEqual(
    [exitCode, report.exitCode, ...report.scenes.map(({ verdict }) => verdict)],
    [2, 2, 'unverified', 'flaky', 'unverified', 'agreed'],
  );
  t.regex(stderr, /scenes\/broken\.scene\.js does not build.*"rendr"/);
  t.like(await project.json(['merge', 'part']), {
    exitCode: 2,
    report: { scenes: [{ verdict: 'unverified' }, { verdict: 'flaky' }] },
  });
  t.is((await project.run(['rebaseline', '--reason', 'first'])).exitCode, 2);
  t.deepEqual(readdirSync(project.path('baselines')), ['sound.json']);
  const error = await t.throwsAsync(verify({ cwd: project.root }), { instanceOf: UsageError });
  t.is(error.report.scenes.at(-1).verdict, 'match');
});

test('next: does not repeat the command that just failed', async (t) => {
  const { stdout } = await createProject(t, {
    'scenes/a.scene.js': counterScene({ step: 'null.x;' }),
  }).run(['sanity', 'a']);
  t.regex(stdout, /next: mend the cause above/);
});

testWithGcc('a failed native build does not send its user to doctor', async (t) => {
  const { exitCode, stdout } = await createNativeProject(
    t,
    { step: 'no such thing' },
    { targets: ['native', 'wasm32'] },
  ).run(['verify', '--platform', 'node']);
  t.is(exitCode, 3);
  t.regex(stdout, /the build failed/);
  t.notRegex(stdout, /doctor/);
});
