import { counterScene } from '../support/project.js';

export const start = (file, options = "{ type: 'module' }") =>
  `new Worker(new URL('./${file}', import.meta.url), ${options})`;

const ASK = `const ask = (worker, data, transfer) => new Promise((resolve) => {
  worker.addEventListener('message', (event) => resolve(event.data), { once: true });
  worker.postMessage(data, transfer);
});`;

/** As `counterScene`, with `ask`, and with a `step` that may await. */
export const workerScene = ({ top = '', step = '', ...rest }) =>
  counterScene({ ...rest, top: ASK + top, step: step && `return (async () => { ${step} })();` });

export const DOUBLE = { 'scenes/double.js': 'onmessage = ({ data }) => postMessage(data * 2);' };

/** Uses all that a worker has, and throws if a part of it is wrong. */
export const WHOLE = {
  ...DOUBLE,
  'scenes/factor.ts': 'export const factor: number = 3;',
  'scenes/table.bin': 'abc',
  'scenes/old.cjs': 'module.exports = 5;',
  'scenes/outer.ts': `import { factor } from './factor.ts';
    import url from './table.bin';
    ${ASK}
    const inner = ${start('double.js')};
    const table: string = await (await fetch(url)).text();
    self.addEventListener('message', async ({ data, ports: [port] }) => {
      if (port) return port.postMessage(self.name);
      if (data instanceof ArrayBuffer) return postMessage(data, { transfer: [data] });
      if (data instanceof Int32Array) return postMessage(Atomics.add(data, 0, 7));
      postMessage((await ask(inner, data)) * factor + table.length);
    });`,
  'scenes/lib.js': 'var fromLibrary = 4;',
  'scenes/classic.js': `importScripts(new URL('./lib.js', import.meta.url));
    const five = require('./old.cjs');
    onmessage = () => { postMessage(five + fromLibrary); close(); };`,
  'scenes/whole.scene.js': workerScene({
    top: `const expect = (actual, wanted) => { if (actual !== wanted) throw new Error(actual + ' is not ' + wanted); };
      const outer = ${start('outer.js', "{ name: 'n', type: 'module' }")};
      expect(await ask(outer, 1), 9);`,
    create: `expect(await ask(${start('classic.js', '{}')}), 9);
      const buffer = new ArrayBuffer(8), returned = ask(outer, buffer, [buffer]);
      expect(buffer.byteLength, 0);
      expect((await returned).byteLength, 8);
      const { port1, port2 } = new MessageChannel();
      outer.postMessage(0, [port2]);
      expect((await new Promise((resolve) => (port1.onmessage = resolve))).data, 'n');
      const shared = new Int32Array(new SharedArrayBuffer(4));
      await ask(outer, shared);
      expect(shared[0], 7);
      const code = 'onmessage = ({ data }) => postMessage(data + 1)';
      for (const type of ['module', 'classic']) {
        const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
        const inline = [url, 'data:text/javascript,' + encodeURIComponent(code)].map((address) => new Worker(address, { type }));
        URL.revokeObjectURL(url);
        for (const worker of inline) { expect(await ask(worker, 1), 2); worker.terminate(); }
      }`,
    step: 'x += await ask(outer, n);',
  }),
};

const faulty = (name, code, options) => ({
  [`scenes/${name}.js`]: `// The fault is on the next line.\n${code}`,
  // It never waits for the worker, and would swallow its errors.
  [`scenes/${name}.scene.js`]: counterScene({
    create: `if (IS_HERE) { const worker = ${start(`${name}.js`, options)};
      worker.onerror = (event) => event.preventDefault(); worker.postMessage(0); }`,
  }),
});

const FAULTY_FILES = {
  ...faulty('throws', "onerror = () => true; onmessage = () => { throw new RangeError('boom'); };"),
  ...faulty('rejects', "onmessage = async () => { throw new RangeError('boom'); };"),
  ...faulty('top', "throw new RangeError('boom');", '{}'),
  ...faulty('nested', `${start('throws.js')}.postMessage(0);`),
  ...faulty('missing', "new Worker('/none.js');"),
};

/** Each scene's fault, on the platform where `condition` holds. */
export const faultyScenes = (condition) =>
  Object.fromEntries(
    Object.entries(FAULTY_FILES).map(([file, text]) => [file, text.replace('IS_HERE', condition)]),
  );

export const byName = ({ scenes }) =>
  Object.fromEntries(scenes.map((scene) => [scene.name, scene]));

export function checkFaults(t, scenes, platform) {
  const failureOf = (name) =>
    scenes[name].runs.find((run) => run.platform === platform)?.failure ?? { message: 'it passed' };
  const places = { throws: 'throws', rejects: 'rejects', top: 'top', nested: 'throws' };
  for (const [name, file] of Object.entries(places)) {
    t.regex(failureOf(name).message, /a worker threw RangeError: .*boom/, name);
    t.regex(failureOf(name).stack?.[0] ?? '', new RegExp(`scenes/${file}\\.js:2:`), name);
  }
  t.regex(failureOf('missing').message, /none\.js failed to load.*inside the call: new Worker/);
}
