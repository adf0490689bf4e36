import { installArm64, isArm64Installed } from '../../../platforms/shared/qemu/install.ts';
import { aptInstall, say } from '../apt.ts';

export default async function installEmulatedArm64(): Promise<void> {
  if (isArm64Installed()) return;
  await aptInstall(['mmdebstrap', 'debian-archive-keyring']);
  await installArm64(say);
}
