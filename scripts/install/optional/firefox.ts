import { findFirefox } from '../../../platforms/firefox/find.ts';
import { aptInstall } from '../apt.ts';

export default async function installFirefox(): Promise<void> {
  try {
    findFirefox(undefined, '.');
  } catch (error) {
    // Installing another would not help.
    if (process.env.SAMESIM_FIREFOX) throw error;
    await aptInstall(['firefox-esr']);
  }
}
