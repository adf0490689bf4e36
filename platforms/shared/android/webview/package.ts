import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Device } from '../adb/device.ts';
import { parsePrimaryAbi, parseWebViewPackage } from '../adb/parse.ts';

/** The first with structuredClone. Bundles are ES2022, and the probe's WASM takes 64-bit integers: both came before. */
const OLDEST_CHROMIUM_MAJOR = 98;

export const UPDATE_WEBVIEW = `Update Android System WebView to ${OLDEST_CHROMIUM_MAJOR} or later, or use a newer emulator image.`;

export interface WebViewPackage {
  name: string;
  version: string;
  abi: string | undefined;
}

/** Capacitor loads its page into a WebView of any age, so the check is made here. */
export async function findWebView(device: Device): Promise<WebViewPackage> {
  const current = parseWebViewPackage((await device.shell('dumpsys', 'webviewupdate')).stdout);
  if (!current) {
    const remedy =
      'Install or enable Android System WebView, on Android 8 or later. `adb shell dumpsys webviewupdate` shows the choices.';
    throw new PlatformError(`${device.serial} names no current WebView`, remedy);
  }
  // Some makers number theirs in another way. The page is asked for its features in any case.
  const chromiumMajor = Number(/^(\d+)\.0\.\d{4}\./.exec(current.version)?.[1]);
  if (chromiumMajor < OLDEST_CHROMIUM_MAJOR)
    throw new PlatformError(
      `WebView ${current.version} on ${device.serial} is too old`,
      UPDATE_WEBVIEW,
    );
  return {
    ...current,
    abi: parsePrimaryAbi(await device.read('dumpsys', 'package', current.name)),
  };
}
