import type { Installer } from '../../../harness/contract/platform.ts';

export const WINDOWS_INSTALLER: Installer = {
  name: 'windows',
  install: async (say, signal) => (await import('./install.ts')).installWindows(say, signal),
};
