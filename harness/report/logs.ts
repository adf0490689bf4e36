import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { NATIVE_TARGET_NAMES } from '../contract/scene.ts';

/** By folder: the names that samesim gives its logs. Any other file there is the user's. */
const LOG_NAMES = {
  android: /^(logcat-.+-\d+\.txt|gradle\.log)$/,
  builds: new RegExp(`\\.(${NATIVE_TARGET_NAMES.join('|')})(%3A.+)?\\.log$`),
};

/** An earlier failure's log would be taken for this command's, and be uploaded with its reports. */
export function removeEarlierLogs(reportsFolder: string): void {
  for (const [name, pattern] of Object.entries(LOG_NAMES)) {
    const folder = join(reportsFolder, name);
    try {
      for (const file of readdirSync(folder)) if (pattern.test(file)) rmSync(join(folder, file));
    } catch {
      // Mostly there is no such folder. A log that stays harms no check.
    }
  }
}
