import which from 'which';
import { aptInstall } from '../apt.ts';

export default async function installJsc(): Promise<void> {
  // macOS has its own.
  if (
    process.platform === 'darwin' ||
    process.env.SAMESIM_JSC ||
    which.sync('jsc', { nothrow: true }) !== null
  )
    return;
  // The first name is Debian 12's, and the second that of later releases.
  await aptInstall(['libjavascriptcoregtk-4.0-bin']).catch(() =>
    aptInstall(['libjavascriptcoregtk-bin']),
  );
}
