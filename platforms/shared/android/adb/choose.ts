import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Identity, PlatformContext } from '../../../../harness/contract/platform.ts';
import type { Abi } from '../abi.ts';
import { oneLine } from '../one-line.ts';
import { poll } from '../poll.ts';
import { runAdb } from './client.ts';
import type { Device } from './device.ts';
import { parseDevices, parseProperties, type ListedDevice } from './parse.ts';
import { pickDevice, type Wanted } from './pick.ts';

/** A server that has just started, or a device that has just come, needs a moment. */
const SETTLE_MS = 2000;
const VIRTUAL_HARDWARE = /^(goldfish|ranchu|cutf_cvm|vbox86)/;

export interface DeviceCriteria extends Wanted {
  serial: string | undefined;
  /** For the device to boot. */
  waitMs: number;
}

export interface ChosenDevice {
  device: Device;
  abi: Abi;
  /** All but the runtime. */
  identity: Omit<Identity, 'runtime'>;
}

/** Finds the one usable device of the ABI, and waits until it has booted. */
export async function chooseDevice(
  adb: string,
  criteria: DeviceCriteria,
  context: PlatformContext,
): Promise<ChosenDevice> {
  const { signal } = context;
  const all = await context.once(`devices ${adb}`, () => listDevices(adb, signal));
  const listed = all.filter(({ serial }) => serial === (criteria.serial ?? serial));
  if (listed.length === 0) throw absent(criteria, all);

  const device = await pickDevice(adb, listed, criteria, signal);
  const properties = await poll(
    async () => {
      const read = parseProperties(await device.read('getprop'));
      return read.get('sys.boot_completed') === '1' ? read : undefined;
    },
    criteria.waitMs,
    signal,
  );
  if (properties) return { device, abi: criteria.abi, identity: identify(criteria, properties) };
  const remedy = 'Wait for its home screen, or raise "timeout" in platformSettings.';
  throw new PlatformError(
    `${device.serial} did not finish booting within ${criteria.waitMs / 1000} s`,
    remedy,
  );
}

async function listDevices(adb: string, signal: AbortSignal): Promise<ListedDevice[]> {
  let hasStartedServer = false;
  let devices: ListedDevice[] = [];
  try {
    await poll(
      async () => {
        // Without the signal, since a client that is stopped half way leaves a server that nobody knows of.
        const { exitCode, stdout, output } = await runAdb(adb, ['devices'], {});
        if (exitCode !== 0)
          throw new PlatformError(
            `adb cannot list devices: ${oneLine(output)}`,
            'Run `adb kill-server`, then `adb devices`.',
          );
        hasStartedServer ||= output.includes('daemon started successfully');
        devices = parseDevices(stdout);
        const isSettling =
          devices.length === 0
            ? hasStartedServer
            : devices.some(({ state }) => state === 'connecting' || state === 'authorizing');
        return isSettling ? undefined : true;
      },
      SETTLE_MS,
      signal,
    );
    return devices;
  } finally {
    // With a device it stays, as after any adb command: stopping it would drop the device's prompt or its connection.
    if (hasStartedServer && devices.length === 0) await runAdb(adb, ['kill-server'], {});
  }
}

function absent({ serial }: DeviceCriteria, all: readonly ListedDevice[]): PlatformError {
  if (serial === undefined || all.length === 0) {
    const message = `no device is connected${serial === undefined ? '' : `, so neither is ${serial}`}`;
    return new PlatformError(
      message,
      'Plug in a phone with USB debugging on, or start an emulator, and see that `adb devices` lists it.',
    );
  }
  const message = `no device has the serial ${serial}: adb lists ${all.map((device) => device.serial).join(', ')}`;
  return new PlatformError(message, 'Correct "serial" in platformSettings, or ANDROID_SERIAL.');
}

function identify(
  { platform, abi }: DeviceCriteria,
  properties: ReadonlyMap<string, string>,
): ChosenDevice['identity'] {
  const read = (name: string): string => properties.get(name) || 'unknown';
  const isEmulator =
    read('ro.kernel.qemu') === '1' ||
    read('ro.boot.qemu') === '1' ||
    VIRTUAL_HARDWARE.test(read('ro.hardware'));
  return {
    platform,
    os: 'android',
    arch: abi.arch,
    emulated: isEmulator ? `a virtual device (${read('ro.hardware')})` : undefined,
    details: {
      model: read('ro.product.model'),
      release: read('ro.build.version.release'),
      api: read('ro.build.version.sdk'),
      ...(read('ro.product.cpu.abi') !== abi.name && { 'device ABI': read('ro.product.cpu.abi') }),
      // No setting of the device is changed, so runs are not in UTC as elsewhere.
      'time zone': read('persist.sys.timezone'),
    },
  };
}
