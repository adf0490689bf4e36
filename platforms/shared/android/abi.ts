// An ABI is claimed only if the device, its WebView package and the page agree on it.
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { NativeTargetName } from '../../../harness/contract/scene.ts';

export interface Abi {
  /** In Android's words. */
  name: string;
  /** In Node's words. */
  arch: string;
  family: string;
  /** The bits of 0/0 as a WASM f32, which the CPU chooses. */
  nanBits: string;
  /** The build of a native scene that runs without the app. */
  target: NativeTargetName;
  elfMachine: number;
}

export const ARM64: Abi = {
  name: 'arm64-v8a',
  arch: 'arm64',
  family: 'ARM',
  nanBits: '7fc00000',
  target: 'android-arm64',
  elfMachine: 183,
};
export const X86_64: Abi = {
  name: 'x86_64',
  arch: 'x64',
  family: 'x86',
  nanBits: 'ffc00000',
  target: 'android-x86_64',
  elfMachine: 62,
};

/** The renderer has the WebView package's ABI, and some 64-bit devices have a 32-bit WebView. */
export function checkWebViewAbi(
  abi: Abi,
  serial: string,
  webView: { name: string; abi: string | undefined },
): void {
  if (webView.abi === abi.name) return;
  throw new PlatformError(
    `${serial} is ${abi.name}, but its WebView (${webView.name}) ${webView.abi === undefined ? 'states no ABI' : `runs as ${webView.abi}`}`,
    `Choose a WebView built for ${abi.name} under Developer options, WebView implementation, or use another device.`,
  );
}

export function checkPageCpu(abi: Abi, serial: string, nanBits: string): void {
  if (nanBits === abi.nanBits) return;
  const family =
    [ARM64, X86_64].find((known) => known.nanBits === nanBits)?.family ?? 'an unknown CPU';
  throw new PlatformError(
    `${serial} and its WebView say ${abi.name}, but the page computes like ${family} (0/0 has the bits ${nanBits}, not ${abi.nanBits})`,
    `Use a device whose CPU really is ${abi.family}, with no translation layer.`,
  );
}
