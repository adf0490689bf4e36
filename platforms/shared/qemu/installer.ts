import type { Installer } from '../../../harness/contract/platform.ts';
import type { GuestArch } from './guests.ts';

export function guestInstaller(arch: GuestArch): Installer {
  return {
    name: arch,
    install: async (say, signal) => (await import('./install.ts')).installGuest(arch, say, signal),
  };
}
