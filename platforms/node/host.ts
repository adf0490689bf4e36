// Runs in a fresh Node process, version 18.18 or later. The job is on standard input, unless a prefix's host has left it in a global.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { MESSAGE_MARK, type RunRequest } from '../../harness/contract/run.ts';
import { EarlyExit } from '../../harness/probe/errors.ts';
import { runProbe } from '../../harness/probe/probe.ts';
import { parseAssetUrl } from '../shared/asset-url.ts';
import { encodeMessage } from '../shared/probe-message.ts';

export interface NodeJob {
  entry: string;
  request: RunRequest;
}

const START_UP_MS = 1000;

const { entry, request } =
  (globalThis as { samesimJob?: NodeJob }).samesimJob ??
  (JSON.parse(readFileSync(0, 'utf8')) as NodeJob);
const folder = dirname(entry);
const exit = process.exit.bind(process);
const nextImmediate = setImmediate;

// Otherwise a busy scene's output, and the messages among it, would pile up in memory.
for (const stream of [process.stdout, process.stderr]) {
  (stream as { _handle?: { setBlocking?(isBlocking: boolean): void } })._handle?.setBlocking?.(
    true,
  );
}
const write = process.stdout.write.bind(process.stdout);

// Bundled CommonJS still expects these, and one way to load assets must serve every platform.
Object.assign(globalThis, {
  require: createRequire(entry),
  __filename: entry,
  __dirname: folder,
  fetch: fetchAsset,
});
// Node 18 keeps it behind a flag.
if (!('crypto' in globalThis))
  Object.assign(globalThis, { crypto: (await import('node:crypto')).webcrypto });
// HTTP, TLS and WebSocket all come through here.
Socket.prototype.connect = () => {
  throw new TypeError(
    'A scene has no network, and cannot open a connection. Import what it needs as an asset.',
  );
};

// With nothing to wait for, Node blocks until its background compiles end, which for a large WASM engine takes seconds.
setTimeout(() => undefined, START_UP_MS);

await runProbe(request, {
  loadScene: () => import(pathToFileURL(entry).href),
  send: (message) => write(`${MESSAGE_MARK}${encodeMessage(message)}\n`),
  nextTask: () => new Promise((resolve) => nextImmediate(resolve)),
  onUncaught(report) {
    process.on('uncaughtException', report).on('unhandledRejection', report);
    process.on('beforeExit', () =>
      report(new EarlyExit('hangs: it waits for a promise that nothing is left to resolve')),
    );
    process.on('exit', (code) =>
      report(new EarlyExit(`made the process exit with code ${code} before the run was over`)),
    );
  },
});
exit(0);

function fetchAsset(resource: string | URL | Request): Promise<Response> {
  return new Promise((resolve) => {
    const url = new URL(
      typeof resource === 'object' && 'url' in resource ? resource.url : resource,
      pathToFileURL(entry),
    );
    const { contentType, inline } = parseAssetUrl(url);
    const body = inline
      ? Buffer.from(inline.text, inline.isBase64 ? 'base64' : 'utf8')
      : readFileSync(fileURLToPath(url));
    resolve(new Response(body, { headers: { 'content-type': contentType } }));
  });
}
