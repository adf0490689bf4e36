// Runs in a fresh Node process. Standard input holds { entry, request }.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { EarlyExit } from '../../harness/probe/errors.ts';
import { runProbe } from '../../harness/probe/probe.ts';
import { MESSAGE_MARK, type RunRequest } from '../../harness/probe/protocol.ts';

const { entry, request } = JSON.parse(readFileSync(0, 'utf8')) as { entry: string; request: RunRequest };
const folder = dirname(entry);
const exit = process.exit.bind(process);
const nextImmediate = setImmediate;
const stringify = JSON.stringify;

// Otherwise a busy scene's output, and the messages among it, would pile up in memory.
for (const stream of [process.stdout, process.stderr]) {
  (stream as { _handle?: { setBlocking?(isBlocking: boolean): void } })._handle?.setBlocking?.(true);
}
const write = process.stdout.write.bind(process.stdout);

// Bundled CommonJS still expects these, and one way to load assets must serve every platform.
Object.assign(globalThis, { require: createRequire(entry), __filename: entry, __dirname: folder, fetch: fetchAsset });

await runProbe(request, {
  loadScene: () => import(pathToFileURL(entry).href),
  readText: (file) => Promise.resolve(readFileSync(join(folder, file), 'utf8')),
  send: (message) => write(`${MESSAGE_MARK}${stringify(message)}\n`),
  nextTask: () => new Promise((resolve) => nextImmediate(resolve)),
  onUncaught(report) {
    process.on('uncaughtException', report).on('unhandledRejection', report);
    process.on('beforeExit', () => report(new EarlyExit('hangs: it waits for a promise that nothing is left to resolve')));
    process.on('exit', (code) => report(new EarlyExit(`made the process exit with code ${code} before the run was over`)));
  },
});
exit(0);

function fetchAsset(resource: string | URL | Request): Promise<Response> {
  return new Promise((resolve) => {
    const url = new URL(typeof resource === 'object' && 'url' in resource ? resource.url : resource, pathToFileURL(entry));
    if (url.protocol === 'data:') {
      const [, type = '', isBase64, body = ''] = /^([^,]*?)(;base64)?,(.*)$/s.exec(url.href.slice('data:'.length)) ?? [];
      return resolve(new Response(Buffer.from(decodeURIComponent(body), isBase64 ? 'base64' : 'utf8'), { headers: { 'content-type': type } }));
    }
    if (url.protocol !== 'file:') throw new TypeError(`A scene has no network, and cannot fetch ${url.href}. Import the file as an asset.`);
    const type = url.pathname.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream';
    resolve(new Response(readFileSync(fileURLToPath(url)), { headers: { 'content-type': type } }));
  });
}
