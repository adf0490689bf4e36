// What is asked of the app's page. None of it has a deadline of its own.
import { randomUUID } from 'node:crypto';
import type { Bundle } from '../../../../harness/build/bundle.ts';
import { MESSAGE_MARK, type RunRequest } from '../../../../harness/probe/protocol.ts';
import type { PageEnding } from '../../browser/host.ts';
import { PlatformError, type Channel } from '../../../platform.ts';
import { bundleFolder, CONTENTS_FILE, ORIGIN, type AppContents } from '../app/layout.ts';
import { pageFiles, probeHash } from '../app/web-assets.ts';
import type { LoadedBundle } from '../host.ts';
import { poll } from '../wait.ts';
import { PageLost, type DevToolsPage } from './devtools.ts';
import { UPDATE_WEBVIEW } from './package.ts';

const REBUILD = 'Run `samesim android prepare` and build the APK again, or remove "apk" from platformSettings to have it built each time.';

// In old JavaScript, since an old WebView cannot even parse the page's script.
const LACKING_FEATURES = `['WebAssembly', 'BigUint64Array', 'structuredClone'].filter(function (name) { return !self[name]; })`;

// (func (export "f") (param f32) (result i32) (i32.reinterpret_f32 (f32.div (local.get 0) (local.get 0))))
const DIVIDER = Buffer.from('0061736d0100000001060160017d017f03020100070501016600000a0a0108002000200095bc0b', 'hex');
const NAN_BITS = `(new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array([${DIVIDER.join()}]))).exports.f(0) >>> 0).toString(16)`;

/** Checks that the page can run scenes, and reads what the app holds and which CPU it computes like. */
export async function inspectApp(page: DevToolsPage, signal: AbortSignal): Promise<{ contents: AppContents; nanBits: string }> {
  await loadStartPage(page, signal);
  const lacking = await page.evaluate<string[]>(LACKING_FEATURES);
  if (lacking.length > 0) throw new PlatformError(`the WebView is too old: it has no ${lacking.join(', ')}`, UPDATE_WEBVIEW);
  const contents = await page.evaluate<AppContents | null>(`fetch('/${CONTENTS_FILE}').then((response) => response.json()).catch(() => null)`);
  if (contents?.probe !== probeHash()) throw new PlatformError('the APK is stale: it was not prepared by this version of samesim', REBUILD);
  return { contents, nanBits: await page.evaluate<string>(NAN_BITS) };
}

export function checkAppHolds({ bundles }: AppContents, bundle: Bundle): void {
  if (bundles.some(({ hash }) => hash === bundle.hash)) return;
  const held = bundles.find(({ scene }) => scene === bundle.scene);
  throw held ? staleBundle(bundle, held.hash) : new PlatformError(`the APK is stale: it does not hold the scene ${bundle.scene}`, REBUILD);
}

/** Runs the probe in a fresh load of the bundle's page, once the page has shown that it holds this very bundle. */
export async function runInFreshPage(page: DevToolsPage, bundle: Bundle, request: RunRequest, channel: Channel): Promise<void> {
  await load(page, `${bundleFolder(bundle.hash)}/index.html`, channel.signal);
  const loaded = await page.evaluate<LoadedBundle>('samesimLoad()');
  if ('damagedFile' in loaded) throw new PlatformError(`the APK's copy of ${loaded.damagedFile} in ${bundle.scene} is missing or altered`, REBUILD);
  if (loaded.hash !== bundle.hash) throw staleBundle(bundle, loaded.hash);
  // A native scene's hash leaves out what the compiler made, and the name of that file does not.
  if (pageFiles(bundle).some((file) => !loaded.files.includes(file))) {
    throw new PlatformError(`the APK is stale: it holds another build of ${bundle.scene}'s program`, REBUILD);
  }

  page.onConsole = (text) => (text.startsWith(MESSAGE_MARK) ? channel.message(text.slice(MESSAGE_MARK.length)) : channel.output(`${text}\n`));
  try {
    const ending = await page.evaluate<PageEnding>(`samesimRun(...${JSON.stringify([bundle.browserEntry, request])})`);
    channel.output(ending.output);
    channel.message(ending.message);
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
  const { errorText } = await page.call('Page.navigate', { url: `${ORIGIN}/${file}${query}` }) as { errorText?: string };
  if (errorText) throw new PlatformError(`the app cannot load ${file}: ${errorText}`, REBUILD);
  const isReady = `location.search === '${query}' && document.readyState === 'complete' || undefined`;
  await poll(() => page.evaluate<true | undefined>(isReady).catch((error: unknown) => {
    if (error instanceof PageLost) throw error;
    // The question fell between two documents.
    return undefined;
  }), Infinity, signal);
}

function staleBundle({ scene, hash }: Bundle, heldHash: string): PlatformError {
  return new PlatformError(`the APK is stale: it holds ${scene} as the bundle ${heldHash}, and the scene now builds to ${hash}`, REBUILD);
}
