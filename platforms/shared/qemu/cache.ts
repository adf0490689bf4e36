import { join } from 'node:path';
import { cacheFolder } from '../cache-folder.ts';
import { GUESTS, type GuestArch } from './guests.ts';

/** Where `samesim install ARCH` puts its two parts. */
export function guestCache(arch: GuestArch): { qemu: string; root: string } {
  const folder = cacheFolder();
  return { qemu: join(folder, GUESTS[arch].qemu), root: join(folder, `${arch}-root`) };
}
