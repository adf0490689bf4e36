// What every platform owes a run. Each check takes a platform from `openPlatform`.
import { listen } from './support.js';

const SURROUNDINGS = {
  top: `import url from '../add.wasm?url';
    const { instance } = await WebAssembly.instantiateStreaming(fetch(url));
    globalThis.runs = (globalThis.runs ?? 0) + 1;
    const stored = typeof document === 'object' ? Number(localStorage.runs = Number(localStorage.runs ?? 0) + 1) : 1;
    await new Promise((resolve, reject) => { clearTimeout(setTimeout(reject, 0)); setTimeout(resolve, 1); });`,
  step: "if (input !== 'é') throw new Error('the replay gave ' + input); x = instance.exports.add(x, 1);",
  hooks: `readings: () => ({ x, runs, stored,
    english: Number(['B', 'z', 'ä', 'a'].sort((a, b) => a.localeCompare(b)).join('') === 'aäBz' && (1234.5).toLocaleString() === '1,234.5'),
    hour: new Date(0).getHours(),
    bytes: new TextEncoder().encode(new TextDecoder().decode(new Uint8Array([0xe2, 0x82, 0xac, 0xff]))).length,
    cloned: structuredClone(new Map([[1, new Float64Array([-0])]])).get(1)[0],
    secrets: Number(Boolean(globalThis.process?.env.SECRET)),
  })`,
};

/** The platform's own environment should say otherwise. */
export const FOREIGN_ENVIRONMENT = {
  LC_ALL: 'sv_SE.UTF-8',
  LANG: 'sv_SE.UTF-8',
  LANGUAGE: 'sv',
  TZ: 'Asia/Tokyo',
  SECRET: '1',
};

export async function checkSurroundings(t, platform) {
  const { result, failure } = await platform.run(SURROUNDINGS);
  t.is(failure, undefined);
  t.deepEqual(result.stamps[1].readings, {
    x: 80,
    runs: 1,
    stored: 1,
    english: 1,
    hour: 0,
    bytes: 6,
    cloned: '-0',
    secrets: 0,
  });
}

export async function checkThrow(t, platform) {
  const { failure } = await platform.run({
    top: "function explode() {\n  throw new RangeError('é');\n}",
    step: "console.log('said'); explode();",
  });
  t.like(failure, { kind: 'crash', step: 1, message: 'at step 1, step() threw RangeError: é' });
  t.regex(failure.stack[0], /^explode \(.*a\.scene\.js:2:\d+\)$/);
  t.regex(failure.output, /said/);
}

async function checkUncaught(t, platform) {
  const rejected = await platform.run({
    step: "if (n === 40) Promise.reject(new Error('nobody listens'));",
  });
  t.regex(rejected.failure?.message ?? 'it passed', /nobody listens/);
  const timed = await platform.run({
    create:
      "setTimeout(() => { throw new Error('late'); }); await new Promise((done) => setTimeout(done, 20));",
  });
  t.regex(timed.failure?.message ?? 'it passed', /threw Error: late/);
}

async function checkFlood(t, platform) {
  const { result } = await platform.run({
    step: "for (let line = 0; line < 200; line++) console.log('x'.repeat(1000));",
  });
  t.is(result?.stamps.length, 2);
}

/** Another run finishes beside one that hangs, and finds nothing of an earlier run. Gives what the stopped one printed. */
async function checkHang(t, platform) {
  const stop = await platform.hang();
  await checkSurroundings(t, platform);
  return stop();
}

async function checkNoNetwork(t, platform) {
  const listener = await listen(t);
  const { result, failure } = await platform.run({
    top: `const url = 'http://127.0.0.1:${listener.port}/';
      const load = (tag) => new Promise((onload, onerror) => document.body.append(Object.assign(document.createElement(tag), { src: url, onload, onerror })));
      // Bun asks for nothing, and gives the address back as an asset's.
      const importUrl = async () => { if ((await import(url)).default === url) throw new Error('not loaded'); };
      const tries = [() => fetch(url, { mode: 'no-cors' }), importUrl, () => load('img'), () => load('script'),
        () => new Promise((onopen, onerror) => Object.assign(new WebSocket(url.replace('http', 'ws')), { onopen, onerror })),
        async () => { const { get } = await import('node:http'); await new Promise((resolve, reject) => get(url, resolve).on('error', reject)); }];
      const reached = (await Promise.allSettled(tries.map(async (start) => start()))).filter(({ status }) => status === 'fulfilled').length;`,
    hooks: 'readings: () => ({ reached })',
  });
  t.is(failure, undefined);
  t.deepEqual([result.stamps[0].readings.reached, listener.connections], [0, 0]);
}

/** No content security policy covers this. */
export async function checkNoNavigation(t, platform) {
  const listener = await listen(t);
  const { failure } = await platform.run({
    create: `location.href = 'http://127.0.0.1:${listener.port}/'; await new Promise(() => {});`,
  });
  t.is(failure?.kind, 'crash');
  t.is(listener.connections, 0);
  t.is(
    (await platform.run({ create: 'location.reload(); await new Promise(() => {});' })).failure
      ?.kind,
    'crash',
  );
}

/** As Emscripten's threads do, the worker loads the scene's own file and then blocks for good. */
export async function checkWorkerOfOwnScript(t, platform) {
  const { result, failure } = await platform.run({
    top: `if (globalThis.name === 'em-pthread')
      onmessage = ({ data }) => { postMessage(0); Atomics.wait(data, 0, 0); };`,
    create: `const worker = new Worker(import.meta.url, { type: 'module', name: 'em-pthread' });
      worker.postMessage(new Int32Array(new SharedArrayBuffer(4)));
      await new Promise((resolve) => (worker.onmessage = resolve));`,
  });
  t.is(failure, undefined);
  t.regex(result.notices.join(), /still busy/);
}

export async function checkCanvasAndInput(t, platform) {
  const scene = {
    top: "let keys = 0; addEventListener('keydown', () => keys++);",
    hooks:
      "readings: () => ({ keys }), render({ canvas }) { canvas?.getContext('2d').fillRect(0, 0, 9, 9); }",
  };
  const { result, captures } = await platform.run(scene, {
    capture: true,
    noise: 'browser',
    seed: 1,
  });
  t.true(result.stamps[1].readings.keys > 0);
  t.is(Buffer.from(captures[0].pngBase64, 'base64').toString('latin1', 1, 4), 'PNG');
}

export async function checkAll(t, platform) {
  await checkSurroundings(t, platform);
  const output = await checkHang(t, platform);
  for (const check of [checkThrow, checkUncaught, checkFlood, checkNoNetwork])
    await check(t, platform);
  return output;
}
