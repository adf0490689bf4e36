import { join } from 'node:path';
import { cacheFolder } from '../cache-folder.ts';

/** Where `samesim install windows` puts its parts. */
export function windowsCache(): { prefix: string; node: string } {
  const folder = join(cacheFolder(), 'windows');
  return { prefix: join(folder, 'prefix'), node: join(folder, 'node') };
}
