import { standInForSsh, testWith } from '../platforms/support.js';
import { createProject, tempFolder } from '../support/project.js';
import { byName, checkFaults, faultyScenes, WHOLE } from './scenes.js';

const verify = (platform) => ['verify', '--no-baseline', '--platform', platform];

testWith('chromium')('workers agree on node and chromium, where faults count too', async (t) => {
  const project = createProject(t, { ...WHOLE, ...faultyScenes('globalThis.document') });
  const scenes = byName((await project.json(verify('chromium'))).report);
  t.like(scenes.whole, { verdict: 'agreed', notices: [] }, JSON.stringify(scenes.whole.runs));
  checkFaults(t, scenes, 'chromium');
});

testWith('firefox')('workers agree on node and firefox, where faults count too', async (t) => {
  const project = createProject(t, { ...WHOLE, ...faultyScenes('globalThis.document') });
  const scenes = byName((await project.json(verify('firefox'))).report);
  t.is(scenes.whole.verdict, 'agreed', JSON.stringify(scenes.whole.runs));
  checkFaults(t, scenes, 'firefox');
});

testWith('linux')('workers run behind a prefix', async (t) => {
  const far = { kind: 'node', prefix: standInForSsh(tempFolder(t)) };
  const project = createProject(t, {
    ...WHOLE,
    'samesim.config.json': { platformSettings: { far } },
  });
  const { exitCode, all } = await project.run(verify('far'));
  t.is(exitCode, 0, all);
});

testWith('jsc')('jsc says that it has no workers', async (t) => {
  const { exitCode, all } = await createProject(t, WHOLE).run(verify('jsc'));
  t.not(exitCode, 0);
  t.regex(all, /jsc has no workers/);
});
