import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { esbuildBuilder } from '../../harness/build/esbuild/builder.ts';
import { PlatformError } from '../../harness/contract/errors.ts';
import { attempt } from '../../harness/session/attempt.ts';
import { createOnce } from '../../harness/system/once.ts';
import { findChromium } from '../../platforms/chromium/find.ts';
import { findFirefox } from '../../platforms/firefox/find.ts';
import { findJsc } from '../../platforms/jsc/find.ts';
import { isGuestInstalled } from '../../platforms/shared/qemu/install.ts';
import { findRuntime } from '../../scripts/install/optional/runtimes.ts';
import { testNeeding } from '../support/needs.js';
import { listPids, readProcessFile } from '../support/proc.js';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { withPublicFiles } from './served-files.js';

const PRESENT = {
  chromium: finds(findChromium),
  firefox: finds(findFirefox),
  jsc: finds(findJsc),
  bun: findRuntime('bun') !== undefined,
  deno: findRuntime('deno') !== undefined,
  arm64: isGuestInstalled('arm64'),
  arm: isGuestInstalled('arm'),
  linux: process.platform === 'linux',
};

/** `test.serial`, if all these keys of PRESENT are there. */
export function testWith(...needs) {
  // No set-up could mend this, so it is skipped in CI too.
  if (needs.includes('linux') && !PRESENT.linux)
    return (title) => test.skip(`${title} (skipped: it is for Linux)`, () => {});
  const missing = needs.filter((need) => !PRESENT[need]);
  return testNeeding(missing.join(' and '), missing.length === 0);
}

/**
 * Stands in for ssh: it prints a banner, has a shell read the words again, starts in another folder with another environment,
 * and passes on no signal. `home` is the other side's temporary folder.
 */
export function standInForSsh(home) {
  return [
    'sh',
    '-c',
    'echo Welcome; cd /; exec setsid --fork --wait env -i PATH="$PATH" TMPDIR="$0" SECRET=1 sh -c "$*"',
    home,
  ];
}

/** Exports add(a, b). */
export const ADD_WASM = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 7, 1, 96, 2, 127, 127, 1, 127, 3, 2, 1, 0, 7, 7, 1, 3, 97, 100,
  100, 0, 0, 10, 9, 1, 7, 0, 32, 0, 32, 1, 106, 11,
]);

/** Opens a platform once, to run many small scenes on it alone. A scene is given as the options of `counterScene`. */
export async function openPlatform(t, kind, settings) {
  const project = createProject(t, { 'add.wasm': ADD_WASM });
  const folder = tempFolder(t, 'samesim é ');
  const ending = new AbortController();
  const { default: create } = await import(`../../platforms/${kind}/index.ts`);
  const platform = create(settings ? 'named' : kind, settings ?? {}, project.root);
  const connection = await platform.open({
    artifacts: [],
    once: createOnce(),
    tempFolder: folder,
    reportsFolder: folder,
    signal: ending.signal,
  });
  t.teardown(() => connection.close().finally(() => ending.abort()));

  const build = async (scene) => {
    const path = join(mkdtempSync(project.path('scene-')), 'a.scene.js');
    project.write(path.slice(project.root.length), counterScene(scene));
    const context = { project, tempFolder: folder, once: createOnce() };
    const { artifacts } = await esbuildBuilder.build({
      scene: { name: 'a', path, file: 'a.scene.js' },
      root: project.root,
      context,
    });
    const artifact = withPublicFiles(artifacts.get(platform.targets[0]), scene.publicFiles ?? {});
    return { artifact, inputs: '"é"\n'.repeat(40) };
  };
  return {
    identity: connection.identity,
    close: () => connection.close(),
    async run(scene, conditions) {
      return attempt(
        connection,
        { ...(await build(scene)), conditions },
        { signal: ending.signal, timeoutMs: 240_000 },
      );
    },
    /** Starts a scene that never ends its third step, and resolves once that step's progress has come. It gives the function that stops it. */
    async hang() {
      const stopping = new AbortController();
      const spec = await build({
        step: 'if (n === 2) for (const end = Date.now() + 100; Date.now() < end;); if (n === 3) for (;;);',
      });
      let output = '';
      return new Promise((resolve, reject) => {
        const stop = () => (stopping.abort(), running.then(() => output));
        const message = (json) =>
          JSON.parse(json).step >= 2 && resolve(Object.assign(stop, { running }));
        const running = connection.run(spec, {
          message,
          output: (text) => (output += text),
          signal: stopping.signal,
        });
        running.then(() => reject(new Error(`it ended without progress: ${output}`)), reject);
      });
    },
  };
}

/** A loopback port of our own, which counts who connects. */
export async function listen(t) {
  const listener = { connections: 0 };
  const server = createServer((socket) => (listener.connections++, socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return Object.assign(listener, { port: server.address().port, close: () => server.close() });
}

/** The living processes, on Linux. */
export function processes() {
  return listPids().flatMap((pid) => {
    const stat = readProcessFile(pid, 'stat');
    const words = readProcessFile(pid, 'cmdline');
    if (stat === undefined || words === undefined) return [];
    const [state, parent, group] = stat.replace(/^.*\) /s, '').split(' ');
    const command = words.replaceAll('\0', ' ');
    return state === 'Z'
      ? []
      : [{ pid: Number(pid), parent: Number(parent), group: Number(group), command }];
  });
}

export function descendants(pid, all = processes()) {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendants(child.pid, all)]);
}

/** Gives up only long after the busiest machine would have got there. */
export async function until(isDone) {
  for (let tries = 0; tries < 1200 && !isDone(); tries++) await delay(100);
}

function finds(find) {
  try {
    return Boolean(find(undefined, '.'));
  } catch (error) {
    if (error instanceof PlatformError) return false;
    throw error;
  }
}
