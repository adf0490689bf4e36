import { readdirSync } from 'node:fs';
import { tempFolder } from '../support/project.js';
import { checkAll, checkSurroundings, checkThrow, FOREIGN_ENVIRONMENT } from './contract.js';
import { descendants, openPlatform, standInForSsh, testWith } from './support.js';

Object.assign(process.env, FOREIGN_ENVIRONMENT);

const NEVER_RESOLVED = { create: 'await new Promise(() => {});' };

testWith()('another Node binary keeps the contract, and says itself what it is', async (t) => {
  const platform = await openPlatform(t, 'node', { path: process.execPath });
  t.like(platform.identity, {
    platform: 'named',
    os: process.platform,
    arch: process.arch,
    runtime: `Node ${process.versions.node}`,
  });
  await checkAll(t, platform);
});

testWith('jsc')('jsc keeps the contract', async (t) => {
  const platform = await openPlatform(t, 'jsc');
  t.regex(platform.identity.runtime, /^JavaScriptCore (\d|build )/);
  await checkAll(t, platform);
  t.regex(
    (await platform.run(NEVER_RESOLVED)).failure.message,
    /waits for a promise that nothing is left to resolve/,
  );
  const endless = await platform.run({
    step: "for (const line = 'x'.repeat(1 << 20);;) console.log(line);",
  });
  t.regex(endless.failure.message, /printed more than the limit/);
});

testWith('linux')(
  'a prefix keeps the contract, and leaves nothing on the other side however a run ends',
  async (t) => {
    const home = tempFolder(t);
    const platform = await openPlatform(t, 'node', { prefix: standInForSsh(home) });
    t.regex(await checkAll(t, platform), /KEYBOARD_INTERRUPT/);
    t.regex(
      (await platform.run(NEVER_RESOLVED)).failure.message,
      /waits for a promise that nothing is left to resolve/,
    );
    t.like((await platform.run({ step: "process.kill(process.pid, 'SIGKILL');" })).failure, {
      kind: 'crash',
    });
    const { result } = await platform.run({
      hooks: `readings: () => ({ isThere: Number(import.meta.url.startsWith('file://${home}/')) })`,
    });
    t.is(result.stamps[0].readings.isThere, 1);
    t.deepEqual(readdirSync(home), []);
    t.deepEqual(
      descendants(process.pid).filter(({ command }) => command.includes('--import=data:')),
      [],
    );
  },
);

testWith('linux')('a prefix that stops working is no fault of the scene', async (t) => {
  const prefix = [
    'sh',
    '-c',
    '[ -e used ] && { echo "connection refused" >&2; exit 255; }; touch used; exec "$@"',
    'sh',
  ];
  const { failure } = await (await openPlatform(t, 'node', { prefix })).run({});
  t.like(failure, {
    kind: 'platform',
    message: 'sh did not start the run: the process exited with code 255',
    output: 'connection refused',
  });
});

testWith('linux')(
  'what the other side sets, and samesim cannot undo, is in the identity',
  async (t) => {
    const { identity } = await openPlatform(t, 'node', {
      prefix: ['env', 'LC_ALL=sv_SE', 'TZ=Asia/Tokyo', 'NODE_OPTIONS=--no-warnings'],
    });
    t.deepEqual(identity.details, {
      locale: 'sv-SE',
      'time zone': 'Asia/Tokyo',
      NODE_OPTIONS: '--no-warnings',
    });
  },
);

// The CPU is read in all-platforms.slow.js. Each run here costs seconds.
testWith('arm64')('chromium-arm64 stops a hung run, and the next starts afresh', async (t) => {
  const platform = await openPlatform(t, 'chromium-arm64');
  await (
    await platform.hang()
  )();
  await checkSurroundings(t, platform);
});

testWith('arm64')('node-arm64 gives stacks in the sources', async (t) => {
  await checkThrow(t, await openPlatform(t, 'node-arm64'));
});
