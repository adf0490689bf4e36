import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Device } from '../adb/device.ts';
import { parseInstallFailure } from '../adb/parse.ts';
import { APP_ID } from '../app/layout.ts';
import { oneLine } from '../one-line.ts';

const INSTALL_TIMEOUT_MS = 300_000;

/** The installed app is in the way. Each machine signs debug builds with a key of its own. */
const CONFLICTS = ['INSTALL_FAILED_UPDATE_INCOMPATIBLE', 'INSTALL_FAILED_VERSION_DOWNGRADE'];

const REMEDIES = new Map([
  [
    'INSTALL_FAILED_VERIFICATION_FAILURE',
    'Play Protect refused it. Turn off "Verify apps over USB" in Developer options.',
  ],
  [
    'INSTALL_FAILED_USER_RESTRICTED',
    'Allow "Install via USB" in Developer options, and accept the prompt on the device.',
  ],
  ['INSTALL_FAILED_INSUFFICIENT_STORAGE', 'Free some space on the device.'],
  [
    'INSTALL_FAILED_OLDER_SDK',
    'Use a device with a newer Android, or an older major version of Capacitor.',
  ],
]);

export async function installApp(device: Device, apk: string): Promise<void> {
  const install = async (): Promise<ReturnType<typeof parseInstallFailure>> => {
    const { exitCode, output } = await device
      .within({ timeoutMs: INSTALL_TIMEOUT_MS })
      .adb('install', '-r', apk);
    return parseInstallFailure(output) ?? (exitCode === 0 ? undefined : { text: output });
  };
  let failure = await install();
  if (CONFLICTS.includes(failure?.code ?? '')) {
    await device.adb('uninstall', APP_ID);
    failure = await install();
  }
  if (!failure) return;
  const remedy =
    REMEDIES.get(failure.code ?? '') ??
    'Check that it is a whole debug APK, and try `adb install` on it by hand.';
  throw new PlatformError(
    `the app was not installed on ${device.serial}: ${oneLine(failure.text)}`,
    remedy,
  );
}
