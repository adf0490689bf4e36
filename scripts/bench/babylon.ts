import { cpSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { context } from 'esbuild';
import { ExecaError } from 'execa';
import pLimit from 'p-limit';
import { launch } from 'puppeteer-core';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { BARE_LOOP } from './bare.ts';
import { deleteBuildCache, timeEsbuild, timeUncachedVerify } from './commands.ts';
import { CLI, runNode, sideBySide, type Benchmark } from './measure.ts';
import { peakMegabytesWithEsbuild } from './memory.ts';
import { linkPackages } from './packages.ts';

const SCENE = 'scenes/babylon.scene.js';
const HAVOK_WASM = 'node_modules/@babylonjs/havok/lib/esm/HavokPhysics.wasm';
const RUNS = 3;
const MEMORY_LIMIT_MEGABYTES = 1500;

/** Havok fetches its .wasm file, which Node's own `fetch` cannot do. It ends as a run does. */
const BARE_SCRIPT = `import { readFileSync } from 'node:fs';
const headers = { 'content-type': 'application/wasm' };
globalThis.fetch = async (url) => new Response(readFileSync(new URL(url)), { headers });
await (${BARE_LOOP})('./scene.mjs');
process.kill(process.pid, 'SIGKILL');`;

export const benchBabylon: Benchmark = async (folder) => {
  await linkPackages(folder);
  const out = join(folder, 'out');
  cpSync(new URL(`../../examples/games/${SCENE}`, import.meta.url), join(folder, SCENE));
  cpSync(join(folder, HAVOK_WASM), join(out, 'HavokPhysics.wasm'));
  writeFileSync(join(out, 'bare.mjs'), BARE_SCRIPT);

  // Sampling costs time, so memory has a run of its own. It also fills the system's file cache.
  deleteBuildCache(folder);
  const megabytes = await peakMegabytesWithEsbuild([CLI, 'verify', '--no-baseline'], folder);
  const reference = async (): Promise<number> =>
    (await timeEsbuild(folder, SCENE)) + (await timeBareRuns(out));
  const sides = await sideBySide(3, () => timeUncachedVerify(folder), reference);
  return [
    {
      what: 'verify of Babylon.js with Havok, against esbuild and the bare runs',
      ...sides,
      unit: 's',
      atMost: 1.5,
    },
    {
      what: '  peak memory of the command and esbuild, against the limit',
      ours: megabytes,
      theirs: MEMORY_LIMIT_MEGABYTES,
      unit: 'MB',
      atMost: 1,
    },
  ];
};

/** The seconds of the runs over the cores that they can use, plus a browser start. */
async function timeBareRuns(out: string): Promise<number> {
  const cores = Math.min(availableParallelism(), RUNS);
  const onNode = await pLimit(cores).map([out, out], timeOnNode);
  const { startMs, loopMs } = await timeInBrowser(out);
  return (onNode.reduce((sum, ms) => sum + ms, loopMs) / cores + startMs) / 1000;
}

async function timeOnNode(out: string): Promise<number> {
  try {
    return (await runNode(['bare.mjs'], out)).wallMs;
  } catch (error) {
    if (error instanceof ExecaError && error.signal === 'SIGKILL') return error.durationMs;
    throw error;
  }
}

/** The loop includes loading the bundle, and leaves out making its page. */
async function timeInBrowser(out: string): Promise<{ startMs: number; loopMs: number }> {
  const executablePath = findChromium(undefined, '.');
  const launchedAt = performance.now();
  const browser = await launch({ executablePath, pipe: true, args: chromiumFlags() });
  const startMs = performance.now() - launchedAt;
  const server = await context({ logLevel: 'silent' });
  try {
    const { port } = await server.serve({ servedir: out, host: '127.0.0.1', port: 0 });
    const origin = `http://127.0.0.1:${port}`;
    const page = await browser.newPage();
    await page.goto(origin);
    const loopedAt = performance.now();
    await page.evaluate(`(${BARE_LOOP})('${origin}/scene.mjs')`);
    return { startMs, loopMs: performance.now() - loopedAt };
  } finally {
    await Promise.all([browser.close(), server.dispose()]);
  }
}
