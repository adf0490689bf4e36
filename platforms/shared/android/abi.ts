// An ABI is claimed only if the device, its WebView package and the page agree on it.
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { NativeTargetName } from '../../../harness/contract/scene.ts';

export interface Abi {
  /** In Android's words. */
  name: string;
  /** In Node's words. */
  arch: string;
  family: string;
  pointerBits: 32 | 64;
  /** The bits of 0/0 as a WASM f32, which the CPU chooses. */
  nanBits: string;
  /** The built-in platform, and the build of a native scene that runs without the app. */
  target: NativeTargetName;
  elfMachine: number;
  /** The 64-bit ABI of devices whose CPU may run this one too. */
  widerName?: string;
}

export const ARM64: Abi = {
  name: 'arm64-v8a',
  arch: 'arm64',
  family: 'ARM',
  pointerBits: 64,
  nanBits: '7fc00000',
  target: 'android-arm64',
  elfMachine: 183,
};
export const ARM: Abi = {
  name: 'armeabi-v7a',
  arch: 'arm',
  family: 'ARM',
  pointerBits: 32,
  nanBits: '7fc00000',
  target: 'android-arm',
  elfMachine: 40,
  widerName: ARM64.name,
};
export const X86_64: Abi = {
  name: 'x86_64',
  arch: 'x64',
  family: 'x86',
  pointerBits: 64,
  nanBits: 'ffc00000',
  target: 'android-x86_64',
  elfMachine: 62,
};

const ABIS = [ARM, ARM64, X86_64];

/**
 * An expression for V8. A 32-bit build refuses a string of this length, and a 64-bit one makes it
 * from shared halves, in next to no memory.
 */
export const POINTER_BITS = `(() => { try { return 'x'.repeat(2 ** 28).length && 64; } catch { return 32; } })()`;

/** What the page shows of its CPU. */
export type PageCpu = { nanBits: string; pointerBits: number };

/** The renderer has the WebView package's ABI, and many 64-bit devices have a 32-bit WebView. */
export function checkWebViewAbi(
  abi: Abi,
  serial: string,
  webView: { name: string; abi: string | undefined },
): void {
  if (webView.abi === abi.name) return;
  const sibling = ABIS.find(({ name, family }) => name === webView.abi && family === abi.family);
  const choose = `Choose a WebView built for ${abi.name} under Developer options, WebView implementation, or use another device.`;
  throw new PlatformError(
    `${serial} runs ${abi.name} code, but its WebView (${webView.name}) ${webView.abi === undefined ? 'states no ABI' : `runs as ${webView.abi}`}`,
    sibling
      ? `${choose} To check the WebView that it has, run \`npx samesim verify --platform ${sibling.target}\`.`
      : choose,
  );
}

export function checkPageCpu(abi: Abi, serial: string, { nanBits, pointerBits }: PageCpu): void {
  const claim = `${serial} and its WebView say ${abi.name}`;
  if (nanBits !== abi.nanBits) {
    const family = ABIS.find((known) => known.nanBits === nanBits)?.family ?? 'an unknown CPU';
    throw new PlatformError(
      `${claim}, but the page computes like ${family} (0/0 has the bits ${nanBits}, not ${abi.nanBits})`,
      `Use a device whose CPU really is ${abi.family}, with no translation layer.`,
    );
  }
  if (pointerBits !== abi.pointerBits) {
    throw new PlatformError(
      `${claim}, but the page runs in a ${pointerBits}-bit process`,
      'Restart the device, in case its WebView was just replaced, or use another.',
    );
  }
}
