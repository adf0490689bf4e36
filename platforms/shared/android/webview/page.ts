// What is asked of the app's page. None of it has a deadline of its own.
import { randomUUID } from 'node:crypto';
import type { ModuleArtifact } from '../../../../harness/contract/artifact.ts';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Channel } from '../../../../harness/contract/platform.ts';
import type { RunSpec } from '../../../../harness/contract/run.ts';
import { takeConsoleLine, takeEnding } from '../../browser/page-output.ts';
import { sendInputs, type PageEnding } from '../../browser/protocol.ts';
import { NAN_BITS } from '../../process/cpu.ts';
import { POINTER_BITS, type PageCpu } from '../abi.ts';
import { bundleFolder, CONTENTS_FILE, ORIGIN, type AppContents } from '../app/layout.ts';
import { probeHash } from '../app/web-assets.ts';
import type { LoadedBundle } from '../host.ts';
import { poll } from '../poll.ts';
import { PageLost, type DevToolsPage } from './devtools.ts';
import { UPDATE_WEBVIEW } from './package.ts';
import { whileServing } from './served-files.ts';

const REBUILD =
  'Run `samesim android prepare` and build the APK again, or remove "apk" from platformSettings to have it built each time.';

// In old JavaScript, since an old WebView cannot even parse the page's script.
const LACKING_FEATURES = `['WebAssembly', 'BigUint64Array', 'structuredClone'].filter(function (name) { return !self[name]; })`;

export interface InspectedApp {
  contents: AppContents;
  cpu: PageCpu;
  /** The device's, as scenes will see them. */
  locale: string;
  timeZone: string;
}

/** Checks that the page can run scenes, and reads what the app holds and where it runs. */
export async function inspectApp(page: DevToolsPage, signal: AbortSignal): Promise<InspectedApp> {
  await loadStartPage(page, signal);
  const lacking = await page.evaluate<string[]>(LACKING_FEATURES);
  if (lacking.length > 0)
    throw new PlatformError(
      `the WebView is too old: it has no ${lacking.join(', ')}`,
      UPDATE_WEBVIEW,
    );
  const contents = await page.evaluate<AppContents | null>(
    `fetch('/${CONTENTS_FILE}').then((response) => response.json()).catch(() => null)`,
  );
  if (contents?.probe !== probeHash())
    throw new PlatformError(
      'the APK is stale: it was not prepared by this version of samesim',
      REBUILD,
    );
  const cpu = await page.evaluate<PageCpu>(
    `({ nanBits: (${NAN_BITS} >>> 0).toString(16), pointerBits: ${POINTER_BITS} })`,
  );
  // V8 leaves out a zone that ICU does not know.
  const { locale, timeZone = 'unknown' } = await page.evaluate<{
    locale: string;
    timeZone?: string;
  }>('Intl.DateTimeFormat().resolvedOptions()');
  return { contents, cpu, locale, timeZone };
}

export function checkAppHolds({ bundles }: AppContents, artifact: ModuleArtifact): void {
  if (bundles.some(({ hash }) => hash === artifact.hash)) return;
  const held = bundles.find(({ scene }) => scene === artifact.scene);
  throw held
    ? staleBundle(artifact, held.hash)
    : new PlatformError(`the APK is stale: it does not hold the scene ${artifact.scene}`, REBUILD);
}

/** Runs the probe in a fresh load of the artifact's page, once the page has shown that it holds this very artifact. */
export async function runInFreshPage(
  page: DevToolsPage,
  { artifact, inputs, ...request }: RunSpec<ModuleArtifact>,
  channel: Channel,
): Promise<void> {
  await load(page, `${bundleFolder(artifact.hash)}/index.html`, channel.signal);
  const loaded = await page.evaluate<LoadedBundle>('samesimLoad()');
  if ('damagedFile' in loaded)
    throw new PlatformError(
      `the APK's copy of ${loaded.damagedFile} in ${artifact.scene} is missing or altered`,
      REBUILD,
    );
  if (loaded.hash !== artifact.hash) throw staleBundle(artifact, loaded.hash);
  await sendInputs(inputs, (expression) => page.evaluate(expression));

  page.onConsole = (text) => takeConsoleLine(text, channel);
  try {
    const ending = await whileServing(page, artifact, () =>
      page.evaluate<PageEnding>(`samesimRun(...${JSON.stringify([artifact.entry, request])})`),
    );
    takeEnding(ending, channel);
  } finally {
    page.onConsole = undefined;
  }
}

/** It also ends whatever the last page left running. */
export function loadStartPage(page: DevToolsPage, signal: AbortSignal): Promise<void> {
  return load(page, 'index.html', signal);
}

async function load(page: DevToolsPage, file: string, signal: AbortSignal): Promise<void> {
  // Until the new document is there, the old one answers.
  const query = `?${randomUUID()}`;
  await page.call('Inspector.enable');
  await page.call('Runtime.enable');
  const { errorText } = await page.call('Page.navigate', { url: `${ORIGIN}/${file}${query}` });
  if (errorText) throw new PlatformError(`the app cannot load ${file}: ${errorText}`, REBUILD);
  const isReady = `location.search === '${query}' && document.readyState === 'complete' || undefined`;
  await poll(
    () =>
      page.evaluate<true | undefined>(isReady).catch((error: unknown) => {
        if (error instanceof PageLost) throw error;
        // The question fell between two documents.
        return undefined;
      }),
    Infinity,
    signal,
  );
}

function staleBundle({ scene, hash }: ModuleArtifact, heldHash: string): PlatformError {
  return new PlatformError(
    `the APK is stale: it holds ${scene} as the bundle ${heldHash}, and the scene now builds to ${hash}`,
    REBUILD,
  );
}
