import { join } from 'node:path';
import { cacheFolder } from '../cache-folder.ts';
import { GUESTS, type GuestArch } from './guests.ts';

/** Where `samesim install ARCH` puts its two parts. Each appears under its name only once it is whole. */
export function guestCache(arch: GuestArch): { folder: string; qemu: string; root: string } {
  const folder = cacheFolder();
  return { folder, qemu: join(folder, GUESTS[arch].qemu), root: join(folder, `${arch}-root`) };
}
