import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Abi } from '../abi.ts';
import { Device } from './device.ts';
import { parseProperties, type ListedDevice } from './parse.ts';

const STATE_REMEDIES = new Map([
  [
    'unauthorized',
    'Unlock it and accept the prompt to allow USB debugging. If there is none, revoke the authorisations in Developer options.',
  ],
  [
    'offline',
    'Plug it in again, or run `adb reconnect offline`. If it is still starting, run `adb wait-for-device` first.',
  ],
  [
    'no permissions',
    'Add a udev rule for it (Debian has them in android-sdk-platform-tools-common), and join the group plugdev.',
  ],
]);

export interface Wanted {
  platform: string;
  abi: Abi;
  /** Asked only if several devices have the ABI. */
  isPreferred?: (device: Device) => Promise<boolean>;
}

/** The one usable device whose own CPU runs the ABI. */
export async function pickDevice(
  adb: string,
  listed: readonly ListedDevice[],
  { abi, platform, isPreferred }: Wanted,
  signal: AbortSignal,
): Promise<Device> {
  const usable = listed
    .filter(({ state }) => state === 'device')
    .map(({ serial }) => new Device(adb, serial, { signal }));
  const fitting = await filterDevices(usable, async (device) => !(await findMisfit(device, abi)));
  const preferred =
    isPreferred && fitting.length > 1 ? await filterDevices(fitting, isPreferred) : [];
  const candidates = preferred.length > 0 ? preferred : fitting;
  if (candidates.length > 1) {
    throw new PlatformError(
      `${candidates.length} devices ${abi.widerName ? 'run' : 'are'} ${abi.name}: ${candidates.map(({ serial }) => serial).join(', ')}`,
      `Choose one with "serial" in platformSettings.${platform}, or with ANDROID_SERIAL.`,
    );
  }
  if (candidates[0]) return candidates[0];
  const unusable = listed.find(({ state }) => state !== 'device');
  if (unusable) {
    const remedy =
      STATE_REMEDIES.get(unusable.state) ??
      'Start Android on it, and wait until `adb devices` lists it as "device".';
    throw new PlatformError(`adb lists ${unusable.serial} as ${unusable.state}`, remedy);
  }
  const seen = await Promise.all(
    usable.map(
      async (device) => `${device.serial} ${(await findMisfit(device, abi)) ?? 'did not answer'}`,
    ),
  );
  const remedy = `Connect an ${abi.name} device. One that only translates its code does not count.`;
  throw new PlatformError(`an ${abi.name} device is needed, and ${seen.join(', ')}`, remedy);
}

/** A broken device must not stand in the way of a sound one. */
async function filterDevices(
  devices: readonly Device[],
  test: (device: Device) => Promise<boolean>,
): Promise<Device[]> {
  const passes = await Promise.all(devices.map((device) => test(device).catch(() => false)));
  return devices.filter((_, index) => passes[index]);
}

/** What the device is, if it does not run the ABI. */
async function findMisfit(device: Device, abi: Abi): Promise<string | undefined> {
  // Never the list of ABIs alone: an x86_64 image that translates ARM code has that in its list.
  const own = (await device.read('getprop', 'ro.product.cpu.abi')).trim();
  if (own === abi.name) return undefined;
  if (own !== abi.widerName) return `is ${own || 'of no known ABI'}`;
  const properties = parseProperties(await device.read('getprop'));
  if (!properties.get('ro.product.cpu.abilist')?.split(',').includes(abi.name))
    return `is ${own} and runs no 32-bit code`;
  // Some phones whose CPU has no 32-bit mode come with this translator.
  if (['1', 'true'].includes(properties.get('tango.enabled') ?? ''))
    return `is ${own} and translates 32-bit code with Tango`;
  return undefined;
}
