// What was asked for must not be left out in silence.
import { symlinkSync } from 'node:fs';
import test from 'ava';
import { createNativeProject, testWithGcc } from '../native/support.js';
import { commitAll } from '../support/git.js';
import { counterScene, createProject } from '../support/project.js';

const onNode = { 'samesim.config.json': { platforms: ['node'] } };
const twoScenes = { 'scenes/a.scene.js': counterScene(), 'scenes/b.scene.js': counterScene() };

test('a variation in the config that no scene can do is exit 3, over all scenes and in merge', async (t) => {
  const project = createProject(t, {
    ...twoScenes,
    'samesim.config.json': { platforms: ['node'], variations: ['sound'] },
  });
  const exitOf = async (...args) => (await project.run(args)).exitCode;
  const mergeShards = async () => {
    for (const shard of [1, 2])
      t.is(
        await exitOf(
          'verify',
          '--no-baseline',
          '--shard',
          `${shard}/2`,
          '--reports',
          `out/${shard}`,
        ),
        0,
      );
    return exitOf('merge', 'out');
  };
  t.is(await exitOf('verify', '--no-baseline'), 3);
  t.is(await exitOf('rebaseline', '--reason', 'first'), 3);
  t.is(await mergeShards(), 3);
  project.write('scenes/b.scene.js', counterScene({ hooks: 'audio() {},' }));
  t.is(await mergeShards(), 0);
});

testWithGcc('--variation all is exit 3 where not one variation applies', async (t) => {
  const project = createNativeProject(t, {}, { flags: ['-static'] }, onNode);
  const { exitCode, scene } = await project.json([
    'verify',
    '--no-baseline',
    '--platform',
    'native',
    '--variation',
    'all',
    '--reports',
    'part',
  ]);
  t.is(exitCode, 3);
  t.regex(scene.findings[0].message, /every variation was asked for, and none ran/);
  t.is((await project.run(['merge', 'part', '--expect', 'native'])).exitCode, 3);
});

const linkToNothing = (file) => (project) => symlinkSync(project.path('gone'), project.path(file));

for (const [what, spoil, message] of [
  [
    'a config named .jsonc',
    (project) => project.write('samesim.config.jsonc', '{}'),
    /samesim\.config\.jsonc looks like a config/,
  ],
  [
    'a config named .js',
    (project) => project.write('samesim.config.js', 'export default {};'),
    /samesim\.config\.js looks like a config/,
  ],
  [
    'a config that Notepad named',
    (project) => project.write('samesim.config.json.txt', '{}'),
    /json\.txt looks like a config/,
  ],
  [
    'a dangling link to a config',
    linkToNothing('samesim.config.json'),
    /samesim\.config\.json is a link to .*gone, which does not exist/,
  ],
  [
    'a key that stands twice',
    (project) => project.write('samesim.config.json', '{"variations":["jit"],\n"variations":[]}'),
    /line 2: the key "variations" stands twice/,
  ],
  [
    'a nested key that stands twice',
    (project) => project.write('samesim.config.json', '{"platformSettings":{"jsc":{},"jsc":{}}}'),
    /"jsc" stands twice/,
  ],
  ['a dangling link to the baselines', linkToNothing('baselines'), /baselines is a link/],
]) {
  test(`${what} is exit 2`, async (t) => {
    const project = createProject(t, twoScenes);
    spoil(project);
    const { exitCode, stderr } = await project.run(['verify']);
    t.is(exitCode, 2);
    t.regex(stderr, message);
  });
}

test('links lose no baseline: not a dangling one among the scenes, and not one from the reports', async (t) => {
  const project = createProject(t, {
    ...onNode,
    'scenes/a.scene.js': counterScene(),
    'more/report.scene.js': counterScene(),
  });
  symlinkSync(project.path('more'), project.path('scenes/more'), 'junction');
  symlinkSync(project.path('baselines'), project.path('out'), 'junction');
  await project.run(['rebaseline', '--reason', 'first']);
  const baseline = project.read('baselines/report.json');
  t.regex(
    (await project.run(['verify', '--reports', 'out'])).stderr,
    /--reports is out, where the baselines are/,
  );
  project.remove('more');
  t.regex((await project.run(['rebaseline', '--prune'])).stderr, /scenes\/more is a link/);
  project.write('samesim.config.json', { reports: 'out' });
  t.regex((await project.run(['verify'])).stderr, /reports and baselines are one folder/);
  t.is(project.read('baselines/report.json'), baseline);
});

test("--against never takes today's code for the revision's", async (t) => {
  const outside = createProject(t, { 'speed.js': 'export default 1;' });
  const importing = (path) =>
    counterScene({ top: `import speed from ${JSON.stringify(path)};`, step: 'x += speed;' });
  const project = createProject(t, {
    ...onNode,
    'src/speed.js': 'export default 1;',
    'scenes/linked.scene.js': importing('../inner/speed.js'),
  });
  project.write('scenes/absolute.scene.js', importing(project.path('src/speed.js')));
  project.write('scenes/outside.scene.js', importing('../outer/speed.js'));
  symlinkSync(project.path('src'), project.path('inner'), 'junction');
  symlinkSync(outside.root, project.path('outer'), 'junction');
  await commitAll(project);
  project.write('src/speed.js', 'export default 2;');
  const explain = (name) => project.json(['explain', name, '--against', 'HEAD']);
  t.like(await explain('linked'), {
    exitCode: 1,
    scene: { divergence: { step: 1, cause: { kind: 'change' } } },
  });
  for (const name of ['absolute', 'outside']) {
    const { exitCode, scene } = await explain(name);
    t.is(exitCode, 3);
    t.regex(scene.findings[0].message, /git does not hold .*speed\.js/);
  }
});
