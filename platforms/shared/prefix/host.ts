// Runs on the other side of a prefix, in the process that then runs the scene, so that whatever the prefix set up holds for it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { retryWhileBusy } from '../../../harness/system/busy.ts';
import { cleanEnvironment } from '../../../harness/system/environment.ts';
import type { Payload } from './payload.ts';

const HOST_FILE = 'samesim-host.mjs';

/** In a thread of its own, since the scene may be in an endless loop. SIGINT makes Node print where that loop is. */
const WATCHDOG = `
const input = new (require('node:net').Socket)({ fd: 0, writable: false });
input.on('error', () => {}).resume().on('close', () => {
  try {
    require('node:fs').rmSync(require('node:worker_threads').workerData, { recursive: true, force: true });
  } finally {
    process.kill(process.pid, 'SIGINT');
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), 1000);
  }
});`;

export async function unpackAndRun({ folderName, entry, request, files }: Payload): Promise<void> {
  const folder = join(tmpdir(), folderName);
  mkdirSync(folder, { mode: 0o700 });
  process.on('exit', () => {
    // Windows does not remove the folder that a process is in.
    process.chdir(dirname(folder));
    try {
      retryWhileBusy(() => rmSync(folder, { recursive: true, force: true }));
    } catch {
      // The run's result counts for more.
    }
  });
  for (const [file, base64] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), base64, 'base64');
  }
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: folder }).unref();
  process.chdir(folder);
  process.execArgv = [];
  process.env = cleanEnvironment({ NODE_ENV: 'production' });
  const served = Object.keys(files).filter((file) => file !== HOST_FILE);
  Object.assign(globalThis, { samesimJob: { entry: join(folder, entry), files: served, request } });
  await import(pathToFileURL(join(folder, HOST_FILE)).href);
}
