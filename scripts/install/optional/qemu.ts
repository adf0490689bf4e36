import { installGuest, isGuestInstalled } from '../../../platforms/shared/qemu/install.ts';
import { aptInstall, say } from '../apt.ts';

/** As `samesim install arm64` and `samesim install arm` do. */
export default async function installEmulated(): Promise<void> {
  for (const arch of ['arm64', 'arm'] as const) {
    if (isGuestInstalled(arch)) continue;
    await aptInstall(['mmdebstrap', 'debian-archive-keyring']);
    await installGuest(arch, say);
  }
}
