import { availableParallelism } from 'node:os';
import type { ExecaError } from 'execa';
import pLimit from 'p-limit';
import type { Browser } from 'puppeteer-core';
import { packageFolder } from '../../harness/system/installation.ts';
import type { PreparedScene } from '../../harness/session/prepare.ts';
import { launchBrowser } from '../../platforms/shared/browser/launch.ts';
import { serveArtifacts } from '../../platforms/shared/browser/server.ts';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { BARE_LOOP, withOwnScenes, writeBareScript } from './bare.ts';
import { moduleOf } from '../module-of.ts';
import { CLI, runNode, sideBySide, type Benchmark } from './measure.ts';

export const benchVerify: Benchmark = (folder) =>
  withOwnScenes(async (scenes) => {
    const verify = async (): Promise<number> =>
      (await runNode([CLI, 'verify'], packageFolder)).wallMs / 1000;
    // An untimed run fills the build cache.
    await verify();
    const sides = await sideBySide(3, verify, () => timeBareRuns(scenes, folder));
    return [
      {
        what: 'verify with builds cached, against the bare runs over the cores and a browser start',
        ...sides,
        unit: 's',
        atMost: 1.1,
      },
    ];
  });

/** The bare runs go as many at a time as there are cores. In the browser, only the loop counts, and not making its page. */
async function timeBareRuns(scenes: PreparedScene[], folder: string): Promise<number> {
  const cores = availableParallelism();
  const limit = pLimit(cores);
  const onNode = await limit.map([...scenes, ...scenes], (scene) =>
    runNode([writeBareScript(scene), 'kill'], folder).then(
      ({ wallMs }) => wallMs,
      (error: ExecaError) => {
        if (error.signal !== 'SIGKILL') throw error;
        return error.durationMs;
      },
    ),
  );

  const startMs = performance.now();
  const context = { tempFolder: folder, signal: new AbortController().signal };
  const browser = await launchBrowser(
    { executablePath: findChromium(undefined, '.'), pipe: true, args: chromiumFlags() },
    context,
    '',
  );
  const browserStartMs = performance.now() - startMs;
  const inBrowser = await timeInBrowser(browser, scenes, limit).finally(() => browser.close());
  return ([...onNode, ...inBrowser].reduce((sum, ms) => sum + ms) / cores + browserStartMs) / 1000;
}

async function timeInBrowser(
  browser: Browser,
  scenes: PreparedScene[],
  limit: ReturnType<typeof pLimit>,
): Promise<number[]> {
  const server = await serveArtifacts();
  const pages = await limit.map(scenes, async (scene) => {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(server.directPageUrl(moduleOf(scene, 'browser')));
    return { page, scene };
  });
  return limit
    .map(pages, async ({ page, scene }) => {
      const entry = `new URL('${moduleOf(scene, 'browser').entry}', location).href`;
      const startMs = performance.now();
      await page.evaluate(`(${BARE_LOOP})(${entry}, ${JSON.stringify(scene.inputs)})`);
      return performance.now() - startMs;
    })
    .finally(() => server.close());
}
