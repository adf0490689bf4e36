import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** Where `samesim install arm64` puts its two parts. Each appears under its name only once it is whole. */
export function arm64Cache(): { folder: string; qemu: string; root: string } {
  const given = process.env.XDG_CACHE_HOME;
  const folder = join(given && isAbsolute(given) ? given : join(homedir(), '.cache'), 'samesim');
  return { folder, qemu: join(folder, 'qemu-aarch64'), root: join(folder, 'arm64-root') };
}
