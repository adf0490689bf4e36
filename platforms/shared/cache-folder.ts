import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** The user's, for the programs that `samesim install` downloads. */
export function cacheFolder(): string {
  const given = process.env.XDG_CACHE_HOME;
  return join(given && isAbsolute(given) ? given : join(homedir(), '.cache'), 'samesim');
}
