import { join } from 'node:path';
import { arm64Cache } from '../qemu/cache.ts';

/** Where `samesim install windows` puts its parts. Each appears under its name only once it is whole. */
export function windowsCache(): { folder: string; prefix: string; node: string } {
  const folder = join(arm64Cache().folder, 'windows');
  return { folder, prefix: join(folder, 'prefix'), node: join(folder, 'node') };
}
