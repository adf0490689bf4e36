import {
  installWindows,
  MINGW_PACKAGE,
  WINE_PACKAGES,
} from '../../../platforms/shared/wine/install.ts';
import { aptInstall, say } from '../apt.ts';
import { condaInstall } from '../conda.ts';

/** Wine, MinGW and Node for Windows. The tests paste commands into PowerShell, and start an sshd. */
export default async function installWindowsPlatforms(): Promise<void> {
  await aptInstall(['openssh-client', 'openssh-server']);
  if (process.arch !== 'x64') return;
  await aptInstall([...WINE_PACKAGES, MINGW_PACKAGE]);
  await installWindows(say);
  await condaInstall('powershell');
}
