import { availableParallelism } from 'node:os';
import type { ExecaError } from 'execa';
import pLimit from 'p-limit';
import type { Browser } from 'puppeteer-core';
import { packageFolder } from '../../harness/installation.ts';
import type { PreparedScene } from '../../harness/run/prepare.ts';
import { launchBrowser } from '../../platforms/shared/browser/launch.ts';
import { serveBundles } from '../../platforms/shared/browser/server.ts';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { BARE_LOOP, prepareOwnScenes, writeBareScript } from './bare.ts';
import { CLI, runNode, sideBySide, type Benchmark } from './measure.ts';

export const benchVerify: Benchmark = async (folder) => {
  const scenes = await prepareOwnScenes(folder);
  const verify = async (): Promise<number> => (await runNode([CLI, 'verify'], packageFolder)).wallMs / 1000;
  // An untimed run fills the build cache.
  await verify();
  const sides = await sideBySide(3, verify, () => timeBareRuns(scenes, folder));
  return [{ what: 'verify with builds cached, against the bare runs over the cores and a browser start', ...sides, unit: 's', atMost: 1.1 }];
};

/** The bare runs go as many at a time as there are cores. In the browser, only the loop counts, and not making its page. */
async function timeBareRuns(scenes: PreparedScene[], folder: string): Promise<number> {
  const cores = availableParallelism();
  const limit = pLimit(cores);
  const onNode = await limit.map([...scenes, ...scenes], (scene) => (
    runNode([writeBareScript(scene), 'kill'], folder).then(({ wallMs }) => wallMs, (error: ExecaError) => {
      if (error.signal !== 'SIGKILL') throw error;
      return error.durationMs;
    })
  ));

  const startMs = performance.now();
  const context = { bundles: [], tempFolder: folder, reportsFolder: folder, signal: new AbortController().signal };
  const browser = await launchBrowser({ executablePath: findChromium(undefined, '.'), pipe: true, args: chromiumFlags() }, context, '');
  const browserStartMs = performance.now() - startMs;
  const inBrowser = await timeInBrowser(browser, scenes, limit).finally(() => browser.close());
  return ([...onNode, ...inBrowser].reduce((sum, ms) => sum + ms) / cores + browserStartMs) / 1000;
}

async function timeInBrowser(browser: Browser, scenes: PreparedScene[], limit: ReturnType<typeof pLimit>): Promise<number[]> {
  const server = await serveBundles();
  const pages = await limit.map(scenes, async ({ bundle }) => {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(server.pageUrl(bundle));
    return page;
  });
  return limit.map(scenes, async ({ bundle, request: { replayFile } }, index) => {
    const replay = replayFile === undefined ? 'undefined' : `await (await fetch('${replayFile}')).text()`;
    const startMs = performance.now();
    await pages[index]!.evaluate(`(async () => (${BARE_LOOP})(new URL('${bundle.browserEntry}', location).href, ${replay}))()`);
    return performance.now() - startMs;
  }).finally(() => server.close());
}
