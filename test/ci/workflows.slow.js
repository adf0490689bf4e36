import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import which from 'which';
import { parse } from 'yaml';
import { init, rebaseline } from '../../dist/index.js';
import { findActionlint } from '../../scripts/install/optional/actionlint.ts';
import { workflows } from '../../scripts/workflows.ts';
import { anotherNode, here, messages, sceneFiles } from '../judge/merge/support.js';
import { testNeeding } from '../support/needs.js';
import { cli, createProject, repository } from '../support/project.js';

const QUICK = '.github/workflows/samesim.yml';
const OWN_CHECKS = '.github/workflows/test.yml';
const NIGHTLY = '.github/workflows/samesim-nightly.yml';

function expectedBy({ env }) {
  return env.EXPECTED.replace(/\$\{\{.*\}\}/, '')
    .split(',')
    .map((entry) => entry.trim());
}

test("this repository's workflows are what scripts/workflows.ts writes", (t) => {
  for (const [file, text] of Object.entries(workflows))
    t.is(readFileSync(join(repository, '.github/workflows', file), 'utf8'), text);
});

test('this repository runs lint, types and tests on Linux, Windows and macOS', (t) => {
  const job = parse(readFileSync(join(repository, OWN_CHECKS), 'utf8')).jobs.test;
  const systems = job.strategy.matrix.runner.map((runner) => runner.split('-')[0]);
  t.deepEqual(systems, ['ubuntu', 'windows', 'macos']);
  // Whole steps are compared, since an `if` or a `continue-on-error` would let one pass unmade.
  t.deepEqual(job.steps.slice(-3), [
    { run: 'npm run lint' },
    { run: 'npm run typecheck' },
    { run: 'npm test' },
  ]);
});

test('merge waits for every job, runs when one fails, and expects all that the matrix runs', (t) => {
  const nightly = parse(workflows['samesim-nightly.yml']);
  const { merge, ...parts } = nightly.jobs;
  const { machine, shard } = parts.desktop.strategy.matrix;
  const inMatrix = machine.flatMap(({ name, platforms }) =>
    `node,${platforms}`.split(',').map((platform) => `${platform}@${name}`),
  );
  t.deepEqual(expectedBy(nightly), [...inMatrix, 'android-x86_64']);
  t.true(nightly.env.EXPECTED.includes(`${parts.phone.if} && ',android-arm64'`));
  t.true(
    parts.desktop.steps.some(({ run }) =>
      run?.includes(`--shard \${{ matrix.shard }}/${shard.length} `),
    ),
  );
  t.like(merge, { needs: Object.keys(parts), if: '${{ !cancelled() }}' });
  t.false(merge.steps.some((step) => step['continue-on-error']));
});

test.serial('init --ci github writes the workflows once, and knows no other system', async (t) => {
  const project = createProject(t, { '.git/HEAD': '', [QUICK]: 'mine' });
  const { stdout } = await project.run(['init', '--ci', 'github']);
  t.true(stdout.includes(`wrote ${NIGHTLY}`) && stdout.includes(`kept  ${QUICK}`));
  t.is(project.read(QUICK), 'mine');

  const untouched = createProject(t);
  await t.throwsAsync(init({ cwd: untouched.root, ci: 'gitlab' }), {
    message: /--ci is "gitlab", and the only one is github/,
  });
  t.false(untouched.exists('samesim.config.json'));
});

/** A project that is unlike the default in every way that the workflows depend on. */
async function initUnusual(t) {
  const config = {
    platforms: ['second', 'android-arm64'],
    platformSettings: { second: anotherNode },
  };
  const project = createProject(t, {
    '.git/HEAD': '',
    'pnpm-lock.yaml': '',
    "games/ann's game/sim.json": config,
  });
  await init({ cwd: project.root, config: "games/ann's game/sim.json", ci: 'github' });
  return project;
}

test('the workflows follow the project: its folder, config, package manager and platforms', async (t) => {
  const project = await initUnusual(t);
  const nightly = parse(project.read(NIGHTLY));
  t.is(nightly.defaults.run['working-directory'], "games/ann's game");
  t.deepEqual(expectedBy(nightly).slice(-3), ['second', 'android-x86_64', 'android-arm64']);
  t.regex(nightly.jobs.desktop.strategy.matrix.machine[0].platforms, /,second$/);
  t.is(nightly.jobs.phone.if, undefined);
  t.regex(project.read(QUICK), /pnpm exec samesim verify --config sim\.json /);
});

testNeeding('actionlint', findActionlint() !== null)(
  'actionlint accepts every workflow, and sees a planted fault',
  async (t) => {
    const [plain, unusual] = [createProject(t, { '.git/HEAD': '' }), await initUnusual(t)];
    await init({ cwd: plain.root, ci: 'github' });
    const lint = (...files) =>
      execa(
        findActionlint(),
        ['-config-file', join(repository, '.github/actionlint.yaml'), ...files],
        { reject: false },
      );
    const files = [repository, plain.root, unusual.root].flatMap((root) => [
      join(root, QUICK),
      join(root, NIGHTLY),
    ]);
    t.like(await lint(...files, join(repository, OWN_CHECKS)), { exitCode: 0, stdout: '' });
    plain.write(
      NIGHTLY,
      plain.read(NIGHTLY).replace('matrix.machine.runner', 'matrix.machine.runer'),
    );
    t.is((await lint(plain.path(NIGHTLY))).exitCode, 1);
  },
);

const isLikeRunner = here === 'linux-x64' && which.sync('bash', { nothrow: true }) !== null;

testNeeding('x64 Linux with bash', isLikeRunner)(
  "the workflows' samesim commands run, and merge misses exactly the absent machines",
  async (t) => {
    const project = createProject(t, { '.git/HEAD': '', 'package.json': {}, ...sceneFiles('a') });
    mkdirSync(project.path('node_modules/.bin'), { recursive: true });
    symlinkSync(cli, project.path('node_modules/.bin/samesim'));
    await init({ cwd: project.root, ci: 'github' });
    await rebaseline({ cwd: project.root, reason: 'first', platforms: ['node'] });
    const nightly = parse(project.read(NIGHTLY));
    const { desktop, emulator, phone, merge } = nightly.jobs;

    const runJob = async ({ steps }, name, values = {}) => {
      const [command] = steps
        .map((step) => step.run ?? step.with?.script ?? '')
        .filter((line) => line.includes('npx samesim'));
      const env = {
        ...nightly.env,
        EXPECTED: expectedBy(nightly).join(', '),
        RUNNER_TEMP: project.path(name),
        GITHUB_STEP_SUMMARY: project.path('summary.md'),
        npm_config_offline: 'true',
        npm_config_update_notifier: 'false',
        // No test may reach a real adb server, or a phone that is plugged in.
        SAMESIM_ADB: project.path('no-adb'),
      };
      const line = command.replace(/\$\{\{ (\S+) \}\}/g, (_, key) => values[key]);
      const { exitCode, all } = await execa('bash', ['-c', line], {
        cwd: project.root,
        env,
        reject: false,
        all: true,
      });
      t.true(project.exists(`${name}/report/report.html`), all);
      return exitCode;
    };
    t.is(await runJob(parse(project.read(QUICK)).jobs.verify, 'quick'), 0);
    const {
      machine: [linux],
      shard: shards,
    } = desktop.strategy.matrix;
    for (const shard of shards)
      await runJob(desktop, `parts/linux-${shard}`, {
        'matrix.machine.platforms': linux.platforms,
        'matrix.shard': shard,
      });
    t.deepEqual(
      [await runJob(emulator, 'parts/emulator'), await runJob(phone, 'parts/phone')],
      [3, 3],
    );
    t.is(await runJob(merge, '.'), 3);

    const report = project.readJson('report/report.json');
    const ran = report.scenes[0].runs.map(({ platform }) => `${platform}@${here}`);
    t.true(ran.includes('chromium@linux-x64'));
    t.deepEqual(
      messages(report)
        .map((message) => message.split(' did not run')[0])
        .sort(),
      [...expectedBy(nightly).filter((entry) => !ran.includes(entry)), 'android-arm64'].sort(),
    );
    const headlines = project.read('summary.md').match(/samesim \w+: .*/g);
    t.deepEqual(headlines, [
      'samesim verify: `a` matches its baseline',
      'samesim merge: `a` is not verified',
    ]);
  },
);
