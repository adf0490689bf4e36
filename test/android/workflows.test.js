import test from 'ava';
import { parse } from 'yaml';
import { githubWorkflows } from '../../harness/project/workflows/github.ts';

function nightlyFor(platforms, platformSettings) {
  const plan = { samesim: 'samesim', flags: '', install: 'npm ci', folder: '.' };
  return parse(githubWorkflows({ ...plan, platforms, platformSettings })['samesim-nightly.yml']);
}

const verifyStep = ({ steps }) => steps.find(({ name }) => name === 'Verify');

test('each Android platform goes to the job that has its device, and is expected once', (t) => {
  const { env, jobs } = nightlyFor(['node', 'android-arm', 'tablet', 'virtual', 'old'], {
    tablet: { kind: 'android-arm64' },
    virtual: { kind: 'android-x86_64' },
    old: { kind: 'node' },
  });
  t.regex(verifyStep(jobs.phone).run, / --platform android-arm,tablet /);
  t.is(jobs.phone.if, undefined);
  t.regex(verifyStep(jobs.emulator).with.script, / --platform android-x86_64,virtual /);
  t.is(jobs.desktop.strategy.matrix.machine[0].platforms, 'chromium,firefox,jsc,old');
  t.deepEqual(
    env.EXPECTED.split(', ').filter((entry) => !entry.includes('@')),
    ['old', 'android-x86_64', 'virtual', 'android-arm', 'tablet'],
  );
});

test("an emulator that hangs leaves time to upload the report, and only a hosted runner's disk is freed", (t) => {
  const { emulator } = nightlyFor([]).jobs;
  const step = verifyStep(emulator);
  t.true(step['timeout-minutes'] <= emulator['timeout-minutes'] - 15);
  t.true(step['continue-on-error']);
  const before = emulator.steps.slice(0, emulator.steps.indexOf(step));
  const freeing = before.find(({ run }) => run?.includes('rm -rf'));
  t.is(freeing.if, "runner.environment == 'github-hosted'");
  t.notRegex(freeing.run, /android/i);
});

test('each emulated CPU that the config needs is installed once', (t) => {
  const { steps } = nightlyFor(['node-arm64', 'chromium-arm64', 'node-arm']).jobs.desktop;
  const installed = steps.flatMap(({ run = '' }) => /samesim install (\w+)/.exec(run)?.[1] ?? []);
  t.deepEqual(installed, ['arm64', 'arm']);
});

test('Bun and Deno are installed if the config needs them, and win64 runs on Windows', (t) => {
  const { steps, strategy } = nightlyFor(['bun', 'other', 'node-win64', 'native-win64'], {
    other: { kind: 'deno' },
  }).jobs.desktop;
  const installed = steps.flatMap(({ run = '' }) => /--global (\w+)/.exec(run)?.[1] ?? []);
  t.deepEqual(installed, ['bun', 'deno']);
  t.like(strategy.matrix.machine, [
    { name: 'linux-x64', platforms: 'chromium,firefox,jsc,bun,other' },
    { name: 'linux-arm64', platforms: 'jsc' },
    { name: 'win32-x64', platforms: 'chromium,node-win64,native-win64' },
  ]);
});
