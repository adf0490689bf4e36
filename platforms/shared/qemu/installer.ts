import type { Installer } from '../../../harness/contract/platform.ts';

export const ARM64_INSTALLER: Installer = {
  name: 'arm64',
  install: async (say, signal) => (await import('./install.ts')).installArm64(say, signal),
};
