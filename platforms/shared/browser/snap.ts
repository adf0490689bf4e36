import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createScratchFolder } from '../../../harness/system/folders.ts';

const LAUNCHER = /\/snap\/bin\/([\w-]+)$/;
/** Ubuntu's /usr/bin/firefox and /usr/bin/chromium-browser are scripts that end so. */
const STARTS_LAUNCHER = /^\s*exec\s+\S*\/snap\/bin\/([\w-]+)/m;
const LONGEST_SCRIPT_BYTES = 65_536;

/**
 * A snap has a /tmp of its own, and cannot see a profile in ours. If `executable` starts one, this
 * makes a folder that both can see, which the caller removes.
 */
export function createSnapFolder(executable: string): string | undefined {
  const snap = process.platform === 'linux' ? snapName(executable) : undefined;
  if (snap === undefined) return undefined;
  const common = join(homedir(), 'snap', snap, 'common');
  mkdirSync(common, { recursive: true });
  return createScratchFolder(common, 'samesim');
}

function snapName(executable: string): string | undefined {
  const named = LAUNCHER.exec(executable)?.[1];
  if (named !== undefined || statSync(executable).size > LONGEST_SCRIPT_BYTES) return named;
  return STARTS_LAUNCHER.exec(readFileSync(executable, 'latin1'))?.[1];
}
