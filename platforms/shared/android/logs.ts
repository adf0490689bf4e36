import { join } from 'node:path';
import type { PlatformError } from '../../../harness/contract/errors.ts';
import type { PlatformContext } from '../../../harness/contract/platform.ts';
import { writeFileAtomically } from '../../../harness/system/write-file.ts';
import type { Device } from './adb/device.ts';

const LOGCAT_LINES = 2000;

let logcatCount = 0;

/**
 * Keeps a log among the reports, and gives its path.
 * A folder that cannot be written must not hide the failure that the log is about.
 * harness/report/logs.ts removes it by its name.
 */
export function saveLog(reportsFolder: string, name: string, text: string): string | undefined {
  const path = join(reportsFolder, 'android', name.replace(/[^\w.-]/g, '_'));
  try {
    writeFileAtomically(path, text);
    return path;
  } catch {
    return undefined;
  }
}

/** Ctrl-C is no failure, and gets no log. */
export async function saveLogcat(
  device: Device,
  { reportsFolder, signal }: PlatformContext,
): Promise<string | undefined> {
  if (signal.aborted) return undefined;
  // `adb logcat` would wait for a device that has gone.
  const text = await device
    .forCleanUp()
    .read('logcat', '-d', '-t', String(LOGCAT_LINES))
    .catch(() => undefined);
  // With the time, `doctor` overwrites no log that the last report points to.
  const name = `logcat-${device.serial}-${Date.now()}-${++logcatCount}.txt`;
  return text === undefined ? undefined : saveLog(reportsFolder, name, text);
}

export function pointToLog(error: PlatformError, path: string | undefined): PlatformError {
  if (path === undefined) return error;
  const SameKind = error.constructor as typeof PlatformError;
  return new SameKind(error.message, `${error.remedy ?? ''} The log is in ${path}.`.trim());
}
