import { once } from 'node:events';
import { createServer } from 'node:http';
import test from 'ava';
import createChromium from '../../platforms/chromium/index.ts';
import createFirefox from '../../platforms/firefox/index.ts';
import createNode from '../../platforms/node/index.ts';
import { confirmArch } from '../../platforms/shared/qemu/confirm.ts';
import { createProject } from '../support/project.js';
import { testOnPosix } from '../support/system.js';
import { testWith } from './support.js';

for (const [create, name, settings, message] of [
  [
    createNode,
    'node',
    { path: '/bin/node' },
    /has "path", but node is always the Node that runs samesim/,
  ],
  [createNode, 'other', {}, /needs a "path" or a "prefix"/],
  [createNode, 'other', { prefix: 'ssh box' }, /prefix/],
  [
    createNode,
    'other',
    { prefix: ['ssh', 'box'], path: '/my node' },
    /"\/my node", which a shell behind the prefix would misread/,
  ],
  [createChromium, 'other', { path: 'a', endpoint: 'ws://a' }, /both "path" and "endpoint"/],
  [
    createChromium,
    'other',
    { endpoint: 'box:9222?token=x' },
    /endpoint "box:9222"\. Give it an address that starts with ws:\/\//,
  ],
  [createFirefox, 'other', { endpoint: 'http://box' }, /starts with ws:\/\/ or wss:\/\/\.$/],
]) {
  test(`${name} refuses ${JSON.stringify(settings)}`, (t) => {
    t.throws(() => create(name, settings, '.'), { name: 'UsageError', message });
  });
}

test('a run on another CPU is not taken for arm64 or arm', (t) => {
  t.throws(() => confirmArch('arm64', { runtime: 'Node 20', arch: 'x64' }), {
    message: 'Node 20 ran as x64, and not as arm64',
  });
  t.throws(() => confirmArch('arm', { runtime: 'Node 20', arch: 'arm64' }), {
    message: 'Node 20 ran as arm64, and not as arm',
  });
});

testWith('linux')('doctor says why each missing platform is missing, and what to do', async (t) => {
  const port = await serve(t, (_request, response) => response.writeHead(403).end());
  const project = createProject(t, {
    'samesim.config.json': {
      platformSettings: {
        firefox: { path: './no-firefox' },
        jsc: { path: process.execPath },
        gone: { kind: 'node', path: './no-node' },
        mute: { kind: 'node', path: 'true' },
        far: { kind: 'node', prefix: ['sh', '-c', 'echo Permission denied >&2; exit 255'] },
        unknown: { kind: 'node', prefix: ['no-such-command'] },
        grid: { kind: 'chromium', endpoint: `ws://127.0.0.1:${port}/path?token=SECRET` },
        web: { kind: 'chromium', endpoint: `http://127.0.0.1:${port}/path?token=SECRET` },
      },
    },
  });
  const expected = {
    firefox: /Firefox is not at \.\/no-firefox/,
    jsc: /did not answer as jsc does/,
    gone: /Node is not at \.\/no-node/,
    mute: /did not answer as Node does: it exited with code 0/,
    far: /Permission denied.*prints 1 and asks nothing/,
    unknown: /no-such-command.*ENOENT/,
    grid: new RegExp(`no browser can be reached at 127.0.0.1:${port}`),
    web: /no browser can be reached .*HTTP 403/,
    'node-arm': /npx samesim install arm`/,
    ...(process.arch !== 'arm64' && {
      'node-arm64': /npx samesim install arm64/,
      'chromium-arm64': /npx samesim install arm64/,
    }),
  };
  const env = { XDG_CACHE_HOME: project.path('cache'), SAMESIM_FIREFOX: '', SAMESIM_JSC: '' };
  const { exitCode, report, stdout } = await project.json(
    ['doctor', '--platform', Object.keys(expected).join()],
    { env },
  );
  t.is(exitCode, 3);
  for (const [name, pattern] of Object.entries(expected)) {
    const { problem, remedy } = report.platforms.find((platform) => platform.name === name);
    t.regex(`${problem} ${remedy}`, pattern);
  }
  t.false(stdout.includes('SECRET'));
  t.false(project.exists('cache'));
});

testOnPosix('Ctrl-C does not wait for an endpoint that is silent', async (t) => {
  const port = await serve(t, () => command.kill('SIGINT'));
  const project = createProject(t, {
    'samesim.config.json': {
      platformSettings: { chromium: { endpoint: `ws://127.0.0.1:${port}` } },
    },
  });
  const command = project.run(['doctor', '--platform', 'chromium']);
  t.is((await command).exitCode, 130);
});

async function serve(t, answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return server.address().port;
}
