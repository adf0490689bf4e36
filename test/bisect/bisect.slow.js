import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { execa } from 'execa';
import { bisect as bisectApi } from '../../dist/index.js';
import { counterProgram, nativeScene, testWithGcc } from '../native/support.js';
import { createProject, tempFolder } from '../support/project.js';
import { createRepository, rules, scene } from './support.js';

const BROKEN = { 'rules.js': 'export const push = (' };

/** Every file of the project and of its repository, but for the build cache. */
function readTree({ root }) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes('.samesim'))
    .map(({ parentPath, name }) => [name, readFileSync(`${parentPath}/${name}`, 'latin1')]);
}

test.serial('it names the first commit and its line, and touches nothing', async (t) => {
  const { project, git, commit, bisect } = await createRepository(t, { 'package.json': {} });
  await commit();
  await commit(BROKEN);
  const parent = await commit(rules('0 + 1'));
  const first = await commit(rules(2), 'Push \u001b[31mharder');
  await commit();
  await commit(rules(3));
  await git('bisect', 'start', '--no-checkout', 'HEAD', 'start');
  project.write('staged.txt', 'staged');
  await git('add', 'staged.txt');
  project.write('rules.js', 'not even ( JavaScript');
  utimesSync(project.path('package.json'), 1e9, 1e9);
  const before = readTree(project);

  const { exitCode, scene: found, all } = await bisect();
  t.is(exitCode, 1, all);
  t.like(found, {
    verdict: 'changed',
    commit: first,
    against: parent,
    next: `npx samesim bisect a --good ${first.slice(0, 10)}`,
    divergence: {
      step: 7,
      sides: [parent.slice(0, 10), first.slice(0, 10)],
      values: ['8', '9'],
      cause: { kind: 'change', proven: true, site: 'rules.js:1' },
      origin: { site: 'rules.js:1' },
    },
  });
  t.deepEqual(readTree(project), before);

  const { stdout } = await project.run(['bisect', 'a', '--good', parent, '--bad', first]);
  t.true(stdout.startsWith(`a first changes in ${first.slice(0, 10)}: Push \\u001b[31mharder\n`));
  t.regex(stdout, /\+const amount = 2;[^]*next: git show \w{10}$/);
  t.notRegex(stdout, /working tree/);
});

test.serial('commits that give no result leave a range, which is said', async (t) => {
  const { project, commit, bisect } = await createRepository(t);
  const range = [
    await commit(BROKEN, 'Break'),
    await commit(rules('null.x'), 'Crash'),
    await commit({ ...rules(2), 'scenes/a.scene.js': scene({ steps: '[3]' }) }, 'Shorten'),
    await commit({ 'scenes/a.scene.js': scene() }, 'Mend'),
  ];
  const { exitCode, scene: found } = await bisect();
  t.is(exitCode, 1);
  t.like(found, { commit: null, divergence: { step: 7 } });
  t.deepEqual(
    found.candidates.map((candidate) => candidate.commit),
    range,
  );
  t.regex(
    (await project.run(['bisect', 'a', '--good', 'start'])).stdout,
    /range of 4 commits[^]*Break\n +skipped: .*does not build[^]*ends at step 3[^]*next: git log/,
  );
});

test.serial('with no change in a commit, the working tree is the last one', async (t) => {
  const { project, commit, bisect } = await createRepository(t);
  await commit();
  t.like(await bisect(), { exitCode: 0, scene: { commit: null, candidates: [] } });
  project.write('rules.js', rules(2)['rules.js']);
  t.like(await bisect(), {
    exitCode: 1,
    scene: { commit: null, isInWorkingTree: true, divergence: { step: 7 } },
  });
  t.is((await bisect('--bad', 'HEAD')).exitCode, 0);
  await commit(rules('null.x'));
  t.like(await bisect(), { exitCode: 3, scene: { commit: null, verdict: 'unverified' } });
  t.regex((await bisect('--bad', 'HEAD')).report.error, /--bad HEAD gives no result/);
});

test.serial('it goes into a merged branch, also one that began before --good', async (t) => {
  const { git, commit, merge, bisect } = await createRepository(t);
  await git('checkout', '-b', 'side');
  await commit();
  const first = await commit(rules(2));
  await commit();
  await git('checkout', 'main');
  await commit({ 'scenes/a.scene.js': scene({ create: 'x = 5;' }) });
  await git('tag', '--force', 'start');
  const merged = await merge('side');
  const { scene: found } = await bisect();
  t.is(found.commit, first);
  t.regex(found.notes.join(), new RegExp(`merge ${merged.slice(0, 10)}.*a result of its own`));

  await git('checkout', 'side');
  t.regex((await bisect()).report.error, /where start and HEAD part, does not give the result/);
});

test.serial('two branches that change the result only together give the merge', async (t) => {
  const { git, commit, merge, bisect } = await createRepository(t, {
    'rules.js': "import a from './a.js'; import b from './b.js'; export const push = () => a * b;",
    'a.js': 'export default 0;',
    'b.js': 'export default 0;',
  });
  await git('checkout', '-b', 'side');
  await commit({ 'a.js': 'export default 1;' });
  await git('checkout', 'main');
  await commit({ 'b.js': 'export default 1;' });
  const merged = await merge('side');
  const { scene: found } = await bisect();
  t.is(found.commit, merged);
  t.regex(found.notes.join(), /changes nothing by itself/);
});

test.serial('a commit that makes it flaky or changes its layout is the answer', async (t) => {
  const { git, commit, bisect } = await createRepository(t);
  const flaky = await commit(rules('Math.random()'));
  t.like(await bisect(), {
    exitCode: 1,
    scene: { commit: flaky, verdict: 'flaky', divergence: { cause: { site: 'rules.js:1' } } },
  });
  await git('tag', '--force', 'start');
  await commit(rules(1));
  t.regex((await bisect()).report.error, /--good start is no reference. Two runs of start differ/);
  await git('tag', '--force', 'start');
  const narrowed = await commit({ 'scenes/a.scene.js': scene({ layout: 'f32' }) });
  t.like(await bisect(), { exitCode: 1, scene: { commit: narrowed, verdict: 'changed' } });
});

testWithGcc('a native scene is built at each commit, and its line is named', async (t) => {
  const program = (amount) => ({
    'scenes/sim.c': counterProgram({ step: `if (step >= 7) transform.y += ${amount};` }),
  });
  const { commit, bisect } = await createRepository(t, {
    'scenes/a.scene.js': nativeScene(),
    ...program(1),
  });
  const broken = await commit(program('('));
  await commit(program('0 + 1'));
  const first = await commit(program(2));
  const { exitCode, scene: found } = await bisect();
  t.is(exitCode, 1);
  t.like(found, { commit: first, divergence: { step: 7, cause: { site: 'scenes/sim.c:8' } } });
  t.like(
    found.tried.find((tried) => tried.commit === broken),
    { outcome: 'skipped' },
  );
});

test.serial('a submodule is as each commit has it', async (t) => {
  const library = await createRepository(t);
  await library.commit(rules(2));
  const { git, commit, bisect } = await createRepository(t);
  await git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.project.root, 'lib');
  await git('-C', 'lib', 'checkout', 'start');
  await git(
    'tag',
    '--force',
    'start',
    await commit({ 'rules.js': "export * from './lib/rules.js';" }),
  );
  await git('-C', 'lib', 'checkout', 'main');
  const first = await commit();
  t.like(await bisect(), {
    exitCode: 1,
    scene: { commit: first, divergence: { cause: { site: 'lib/rules.js:1' } } },
  });
  t.is(await git('status', '--porcelain'), '');
});

test.serial('each commit gets its own packages, and without them nothing passes', async (t) => {
  const store = createProject(t);
  const env = { npm_config_offline: 'true', npm_config_cache: store.path('cache') };
  const { project, git, commit } = await createRepository(t, {
    'package.json': { name: 'game', private: true },
    'rules.js': "import amount from 'gravity'; export const push = () => amount;",
  });
  const npm = (...args) => execa('npm', [...args, '--no-audit'], { cwd: project.root, env });
  const upgrade = async (version, amount) => {
    store.write('gravity/package.json', { name: 'gravity', version });
    store.write('gravity/index.js', `export default ${amount};`);
    await npm('pack', store.path('gravity'), '--pack-destination', store.root);
    await npm('install', store.path(`gravity-${version}.tgz`));
    return commit();
  };
  await git('tag', '--force', 'start', await upgrade('1.0.0', 1));
  const first = await upgrade('2.0.0', 2);
  await upgrade('3.0.0', 2);
  const bisect = (cache) =>
    project.json(['bisect', 'a', '--good', 'start'], { env: { ...env, npm_config_cache: cache } });
  t.like((await bisect(env.npm_config_cache)).scene, {
    commit: first,
    divergence: { cause: { kind: 'dependency', name: 'gravity', versions: ['1.0.0', '2.0.0'] } },
  });
  store.remove('gravity-1.0.0.tgz');
  store.remove('gravity-2.0.0.tgz');
  const blind = await bisect(tempFolder(t));
  t.is(blind.exitCode, 3);
  t.regex(blind.scene.notes.join(), /only today's gravity is installed/);
});

test.serial('a shallow clone is called so, with the way to deepen it', async (t) => {
  const { project, git, commit } = await createRepository(t);
  await project.run(['rebaseline', '--reason', 'first']);
  await commit();
  await commit(rules(2));
  const clone = createProject(t);
  await git('clone', '--depth', '1', pathToFileURL(project.root).href, clone.root);
  const hint = /shallow.*git fetch --unshallow/;
  for (const args of [
    ['bisect', 'a', '--good', 'HEAD~2'],
    ['explain', 'a', '--against', 'HEAD~2'],
    ['explain', 'a', '--against', 'HEAD'],
    ['explain', 'a'],
  ])
    t.regex((await clone.run(args)).all, hint, args.join(' '));
  await git('-C', clone.root, 'fetch', '--depth', '1', 'origin', 'tag', 'start');
  t.regex((await clone.run(['bisect', 'a', '--good', 'start'])).stderr, hint);

  await git('-C', clone.root, 'fetch', '--unshallow');
  const { all } = await clone.run(['explain', 'a']);
  t.notRegex(all, /shallow/);
  t.regex(all, /rules.js:1/);
});

test.serial('wrong calls are refused, and a signal stops the search', async (t) => {
  const { project, commit } = await createRepository(t);
  await commit({ 'scenes/b.scene.js': scene(), ...rules(2) });
  t.regex((await project.run(['bisect', 'a'])).stderr, /--good v1.0/);
  for (const [options, message] of [
    [{ good: 'nope' }, /--good "nope" is not a revision/],
    [{ good: '--all' }, /is not a revision/],
    [{ good: '^HEAD' }, /is not a revision/],
    [{ good: 'HEAD', bad: 'start' }, /--good HEAD is later than start/],
    [{ scene: 'b', good: 'start' }, /There is no scene "b" at start/],
  ]) {
    const bisecting = bisectApi({ cwd: project.root, scene: 'a', ...options });
    await t.throwsAsync(bisecting, { name: 'UsageError', message });
  }
  const stopping = new AbortController();
  const events = [];
  const call = { cwd: project.root, scene: 'a', good: 'start', signal: stopping.signal };
  const onProgress = ({ event }) => {
    events.push(event);
    if (event.startsWith('trying')) setTimeout(() => stopping.abort(new Error('enough')), 5);
  };
  await t.throwsAsync(bisectApi({ ...call, onProgress }), { message: 'enough' });
  t.regex(events.join(), /^building start,trying \w+, with 1 commit left$/);
});
