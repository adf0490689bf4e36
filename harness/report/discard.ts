import { closeSync, openSync, readSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { CONFIG_FILE_NAME } from '../project/config.ts';
import { readTextFile } from '../system/text-file.ts';
import { removeEarlierLogs } from './logs.ts';
import { REPORT_FILE, removeReports } from './write.ts';

/** As the caller gave them, before any check. */
export interface UncheckedPlaces {
  cwd?: unknown;
  config?: unknown;
  reports?: unknown;
}

/**
 * Removes the last run's reports before anything can fail, so that they are never taken for this
 * one's. A broken config is read as far as it goes. The folder is then a guess, so only samesim's
 * own report there is removed.
 */
export async function discardEarlierReports({
  cwd,
  config,
  reports,
}: UncheckedPlaces): Promise<void> {
  const here = resolve(textOr(cwd, '.'));
  const configPath = resolve(here, textOr(config, CONFIG_FILE_NAME));
  const configText = await readTextFile(configPath, '').catch(() => undefined);
  const configured = (parse(configText ?? '') as { reports?: unknown } | undefined)?.reports;
  const folder = resolve(
    here,
    textOr(
      reports,
      resolve(dirname(configPath), textOr(configured, 'reports').replaceAll('\\', '/')),
    ),
  );
  if (commandOfReportIn(folder) !== undefined) removeReports(folder);
  removeEarlierLogs(folder);
}

/** The command that wrote the report in `folder`, if there is one. */
export function commandOfReportIn(folder: string): string | undefined {
  try {
    const start = Buffer.alloc(100);
    const descriptor = openSync(join(folder, REPORT_FILE), 'r');
    readSync(descriptor, start);
    closeSync(descriptor);
    return /^\{\s*"format":\s*\d+,\s*"command":\s*"(\w+)",\s*"samesim"/.exec(start.toString())?.[1];
  } catch {
    return undefined;
  }
}

function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' && value !== '' ? value : fallback;
}
