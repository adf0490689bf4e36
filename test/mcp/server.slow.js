import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProgressNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import test from 'ava';
import { descendants, testWith, until } from '../platforms/support.js';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { connect } from './support.js';

const ON_NODE = { 'samesim.config.json': { platforms: ['node'] } };

test('rebaseline is offered only when it is allowed', async (t) => {
  const project = createProject(t, { ...ON_NODE, 'scenes/a.scene.js': counterScene() });
  const plain = await connect(t, project);
  t.false(plain.tools.some(({ name }) => name === 'rebaseline'));
  t.true((await plain.call('rebaseline', { reason: 'green' })).isError);
  t.like(await plain.call('verify'), {
    ok: false,
    exitCode: 3,
    scenes: [{ verdict: 'unbaselined' }],
  });
  t.false(project.exists('baselines'));

  const allowed = await connect(t, project, { flags: ['--allow-rebaseline'] });
  t.like(await allowed.call('rebaseline', { reason: 'first' }), {
    ok: true,
    baselines: [{ outcome: 'new' }],
  });
  t.like(await plain.call('verify'), { ok: true, scenes: [{ verdict: 'match' }] });
});

test('what a scene prints stays out of the stream, and a long call sends progress', async (t) => {
  const step = `console.log('{"jsonrpc":"2.0","id":1,"result":{}}'); process.stdout.write('half a line');`;
  const project = createProject(t, { 'scenes/loud.scene.js': counterScene({ top: step, step }) });
  const { call, client } = await connect(t, project);
  const progress = [];
  // The SDK's `onprogress` drops events that it reads together with the result, so it only asks for them.
  client.setNotificationHandler(ProgressNotificationSchema, ({ params }) => progress.push(params));
  const result = await call('sanity', {}, { onprogress() {} });
  t.like(result, { ok: true, scenes: [{ name: 'loud', verdict: 'agreed', runs: 2 }] });
  t.regex(progress.at(-1).message, /loud/);
  t.deepEqual(
    progress.map((event) => event.progress),
    progress.map((_, index) => index + 1),
  );
});

test('a wrong call is an error that names its cause, and the server lives on', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': '{ "platforms": ',
    'scenes/a.scene.js': counterScene(),
  });
  const { call } = await connect(t, project);
  t.like(await call('sanity'), { isError: true, ok: false, exitCode: 2 });
  t.true((await call('docs_search', { query: 'config' })).ok);
  project.write('samesim.config.json', { platforms: ['node'] });
  t.regex((await call('verify', { platform: ['firefox'] })).error, /platform/);
  t.regex((await call('sanity', { scenes: ['b'] })).error, /Unknown scene "b"/);

  project.write('scenes/broken.scene.js', 'export default {');
  const partly = await call('sanity');
  t.like(partly, { isError: true, exitCode: 2, scenes: [{ name: 'a', verdict: 'agreed' }] });
  t.regex(partly.error, /broken\.scene\.js/);
});

test('--config names the project, wherever the server starts', async (t) => {
  const project = createProject(t, { ...ON_NODE, 'scenes/a.scene.js': counterScene() });
  const flags = ['--config', project.path('samesim.config.json')];
  const { call } = await connect(t, project, { flags, cwd: tempFolder(t) });
  t.like(await call('list'), { ok: true, scenes: [{ file: 'scenes/a.scene.js' }] });
});

test('no tool takes a path that leads out of the project', async (t) => {
  const project = createProject(t, { ...ON_NODE, 'scenes/a.scene.js': counterScene() });
  project.linkPackages();
  const outside = tempFolder(t);
  writeFileSync(join(outside, 'other.js'), 'const  a=1');
  symlinkSync(outside, project.path('link'), 'junction');
  const { call } = await connect(t, project);
  const paths = [
    join(outside, 'other.js'),
    `../${outside.split(/[\\/]/).at(-1)}/other.js`,
    'link/other.js',
  ];
  for (const path of paths) {
    const calls = [
      ...['verify', 'sanity'].map((tool) => [tool, { replay: path }]),
      ...['explain', 'hunt'].map((tool) => [tool, { scene: 'a', replay: path }]),
      ['bisect', { scene: 'a', good: 'HEAD', replay: path }],
      ['diff', { files: [path, path] }],
      ['fmt', { files: [path] }],
    ];
    for (const [tool, input] of calls)
      t.regex((await call(tool, input)).error, /leads outside the project/, `${tool} ${path}`);
    t.regex((await call('docs_get', { page: path })).error, /has no page/);
    t.regex((await call('list', { scenes: [path] })).error, /Unknown scene/);
  }
  t.regex((await call('fmt', { files: [`{${paths[1]},x}`] })).error, /does not exist/);
  symlinkSync(outside, project.path('.samesim'), 'junction');
  t.regex((await call('export', { scene: 'a' })).error, /no folder in the project/);
});

testWith('chromium', 'linux')(
  'one browser serves every call, and a cancelled call leaves no process',
  async (t) => {
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene(),
      'scenes/endless.scene.js': counterScene({ step: 'while (true);' }),
    });
    const { call, pid } = await connect(t, project);
    const browsers = () =>
      descendants(pid).filter(
        ({ command }) => /--remote-debugging-pipe/.test(command) && !/--type=/.test(command),
      );
    const check = { scenes: ['a'], baseline: false };
    t.true((await call('verify', check)).ok);
    const first = browsers();
    t.not(first.length, 0);
    t.true((await call('verify', check)).ok);
    t.deepEqual(browsers(), first);

    const cancel = new AbortController();
    const calling = call(
      'verify',
      { scenes: ['endless'], timeout: 600 },
      { signal: cancel.signal },
    );
    await until(() => descendants(pid).some(({ command }) => command.includes('host-node')));
    cancel.abort();
    await t.throwsAsync(calling);
    // One idle shell stays, which would end the runs if the server were killed.
    const left = () => descendants(pid).filter(({ command }) => !command.includes('while read'));
    await until(() => left().length === 0);
    t.deepEqual(left(), []);
    t.true((await call('verify', check)).ok);
  },
);

testWith('chromium', 'linux')(
  'a client that leaves in the middle of a call leaves no process',
  async (t) => {
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene({ step: 'while (true);' }),
    });
    const { call, client, pid } = await connect(t, project);
    const calling = t.throwsAsync(call('verify', { timeout: 600 }));
    await until(() => descendants(pid).some(({ command }) => command.includes('--type=renderer')));
    const started = new Set([pid, ...descendants(pid).map((child) => child.pid)]);
    await client.close();
    await calling;
    const left = () => descendants(1).filter((child) => started.has(child.pid));
    await until(() => left().length === 0);
    t.deepEqual(left(), []);
  },
);

test('the manual is searched by section, and read by page or section', async (t) => {
  const { call } = await connect(t, createProject(t));
  const { results } = await call('docs_search', { query: 'portable math' });
  t.is(results[0].page, 'reference/portable-math');
  t.like((await call('docs_search', { query: 'what is a trail' })).results, [{ page: 'glossary' }]);
  const whole = await call('docs_get', { page: results[0].page });
  const part = await call('docs_get', {
    page: 'docs/reference/portable-math.md',
    section: results[0].section,
  });
  t.true(part.text.includes(results[0].section) && whole.text.includes(part.text));
  t.true(whole.text.length > part.text.length);
  t.regex((await call('docs_get', { page: 'reference/scene' })).error, /Did you mean .*scenes/);
  t.regex(
    (await call('docs_get', { page: 'reference/scenes', section: 'x' })).error,
    /has no section/,
  );
});
