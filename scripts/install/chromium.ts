import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import {
  CAN_DOWNLOAD_CHROME,
  findChromium,
  INSTALL_CHROMIUM,
  puppeteerCacheFolder,
} from '../../platforms/chromium/find.ts';
import { aptInstall, canUseApt, say } from './apt.ts';

export async function installChromium(): Promise<void> {
  if (hasChromium()) return;
  // Ubuntu's package of that name only stands in for a snap.
  if (
    (await canUseApt()) &&
    !/^ID(_LIKE)?=.*ubuntu/m.test(readFileSync('/etc/os-release', 'utf8'))
  ) {
    await aptInstall(['chromium', 'chromium-headless-shell', 'fonts-dejavu-core']);
  } else if (!CAN_DOWNLOAD_CHROME) {
    // The other platforms work without it, and a check that asks for it is unverified.
    return say(
      `Chromium is NOT installed: there is no download for ${process.arch}. ${INSTALL_CHROMIUM}`,
    );
  } else {
    say(`downloading Chrome for Testing into ${puppeteerCacheFolder()}`);
    await execa('browsers', ['install', 'chrome@stable', '--path', puppeteerCacheFolder()], {
      preferLocal: true,
      stdout: 2,
      stderr: 2,
    });
  }
  findChromium(undefined, '.');
}

function hasChromium(): boolean {
  try {
    return findChromium(undefined, '.') !== '';
  } catch (error) {
    // Installing another would not help.
    if (process.env.SAMESIM_CHROMIUM) throw error;
    return false;
  }
}
