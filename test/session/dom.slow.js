// Games that need a DOM.
import test from 'ava';
import { counterScene, createProject } from '../support/project.js';

const NEEDS_DOM = {
  top: "const width = document.createElement('canvas').width;",
  step: 'x += width;',
};
const DESKTOP = "desktop: 'chromium',";

test("desktop: 'chromium' runs twice there, leaves Node out, and is stored and merged", async (t) => {
  const project = createProject(t, {
    'samesim.config.json': { platforms: ['node', 'chromium'] },
    'scenes/page.scene.js': counterScene({ ...NEEDS_DOM, keys: DESKTOP }),
  });
  t.is((await project.run(['rebaseline', '--reason', 'first'])).exitCode, 0);
  t.deepEqual(project.readJson('baselines/page.json').platforms, ['chromium']);
  const { exitCode, scene } = await project.json(['verify', '--reports', 'part']);
  t.like(
    { exitCode, ...scene },
    {
      exitCode: 0,
      verdict: 'match',
      notRun: [{ platform: 'node', reason: 'it has no DOM, and the scene needs one' }],
    },
  );
  t.deepEqual(
    scene.runs.map(({ platform }) => platform),
    ['chromium', 'chromium'],
  );
  t.is((await project.run(['merge', 'part'])).exitCode, 0);
  t.is((await project.run(['verify', '--platform', 'node'])).exitCode, 3);

  const absent = await project.json(['sanity'], {
    env: { SAMESIM_CHROMIUM: project.path('gone') },
  });
  t.is(absent.exitCode, 3);
  t.regex(absent.scene.findings[0].message, /chromium did not run: Chromium is not at/);
});

test('a scene that fails on Node for want of a DOM is told the key', async (t) => {
  const project = createProject(t, {
    'scenes/loads.scene.js': counterScene(NEEDS_DOM),
    'scenes/steps.scene.js': counterScene({ step: 'x += window.innerWidth;' }),
    'scenes/builds.scene.js': counterScene({ top: "import 'engine';" }),
    'node_modules/engine/package.json': { main: 'source.js', browser: 'bundle.js' },
    'node_modules/engine/source.js': "require('not-installed');",
    'node_modules/engine/bundle.js': '',
  });
  const { report } = await project.json(['sanity']);
  t.is(report.scenes.length, 3);
  for (const {
    findings: [{ message, details }],
  } of report.scenes)
    t.regex([message, ...details].join(), /add desktop: 'chromium' to the scene/);
});
