import { join } from 'node:path';
import { writeFileAtomically } from '../../harness/project/write-file.ts';
import { PlatformError } from '../platform.ts';

/** Keeps a log among the reports, and gives its path. A folder that cannot be written must not hide the failure that the log is about. */
export function saveLog(reportsFolder: string, name: string, text: string): string | undefined {
  const path = join(reportsFolder, 'android', name.replace(/[^\w.-]/g, '_'));
  try {
    writeFileAtomically(path, text);
    return path;
  } catch {
    return undefined;
  }
}

export function pointToLog(error: PlatformError, path: string | undefined): PlatformError {
  return path === undefined ? error : new PlatformError(error.message, `${error.remedy ?? ''} The log is in ${path}.`.trim());
}

/** A tool's words, short enough for one line of a report. */
export function oneLine(output: string): string {
  return output.trim().replace(/\s+/g, ' ').slice(0, 300) || 'it printed nothing';
}
