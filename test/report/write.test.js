import { mkdirSync, readdirSync } from 'node:fs';
import test from 'ava';
import { LIMITS } from '../../harness/contract/limits.ts';
import { writeReports } from '../../harness/report/write.ts';
import { counterScene, createProject } from '../support/project.js';
import { evidence, reportOf } from './support.js';

const FILES = ['junit.xml', 'report.html', 'report.json', 'summary.md'];
const passing = () => reportOf([evidence('a')]);

test.serial(
  'a command replaces every file of the run before, and adds to the step summary',
  async (t) => {
    const stale = Object.fromEntries(
      [...FILES, 'captures/old.60.png', 'captures/mine.png'].map((file) => [
        `reports/${file}`,
        'stale',
      ]),
    );
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene(),
      'step.md': 'earlier',
      ...stale,
    });
    t.is(
      (await project.run(['sanity'], { env: { GITHUB_STEP_SUMMARY: project.path('step.md') } }))
        .exitCode,
      0,
    );
    for (const file of FILES) t.regex(project.read(`reports/${file}`), /agreed/);
    t.deepEqual(readdirSync(project.path('reports/captures')), ['mine.png']);
    t.is(project.read('step.md'), `earlier\n${project.read('reports/summary.md')}`);
  },
);

test.serial('if one file cannot be written, none of the others shows a pass', async (t) => {
  for (const blocked of FILES) {
    const project = createProject(t);
    mkdirSync(project.path(blocked));
    const report = await writeReports({ reportsFolder: project.root }, passing());
    t.is(report.exitCode, 3);
    t.true(report.writeError.includes(`${blocked} cannot be written`));
    for (const file of FILES.filter((name) => name !== blocked))
      t.true(project.read(file).includes(`${blocked} cannot be written`), file);
  }
});

test.serial('a step summary that cannot be written fails the command', async (t) => {
  const project = createProject(t);
  process.env.GITHUB_STEP_SUMMARY = project.path('no/such/folder.md');
  t.teardown(() => delete process.env.GITHUB_STEP_SUMMARY);
  t.regex(
    (await writeReports({ reportsFolder: project.root }, passing())).writeError,
    /cannot be added to GITHUB_STEP_SUMMARY/,
  );
  t.is(project.readJson('report.json').exitCode, 3);
});

test.serial(
  'a report past the size limit is not written, and the old one does not stay in its place',
  async (t) => {
    const project = createProject(t, { 'report.json': passing() });
    const { reportBytes } = LIMITS;
    t.teardown(() => void (LIMITS.reportBytes = reportBytes));
    LIMITS.reportBytes = 1000;
    const report = await writeReports({ reportsFolder: project.root }, passing());
    t.is(report.exitCode, 3);
    t.regex(report.writeError, /report\.json would pass the limit/);
    t.false(project.exists('report.json'));
  },
);
