import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { quoteForUser } from '../../harness/system/command.ts';
import { findExecutable } from '../../harness/system/find-executable.ts';
import { installCommand } from '../../harness/system/install-advice.ts';

/** The same engine with no browser around it: a run costs it less than half the CPU time. */
const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];
const UNIX_PLACES = [
  '/usr/bin/chromium',
  '/usr/bin/chromium-browser',
  '/snap/bin/chromium',
  '/opt/google/chrome/chrome',
  ...['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
    ['Chromium', 'Google Chrome', 'Microsoft Edge'].map(
      (app) => `${folder}/${app}.app/Contents/MacOS/${app}`,
    ),
  ),
];
const WINDOWS_PLACES = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
const DOWNLOADED_NAMES = [
  'chrome',
  'chrome.exe',
  'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
];

const PACKAGES = { apt: 'chromium', winget: 'Google.Chrome', brew: '--cask google-chrome' };

/** cmd.exe does not know `~`. */
const CACHE =
  process.platform === 'win32' ? quoteForUser(puppeteerCacheFolder()) : '~/.cache/puppeteer';

/** On Linux, Puppeteer's installer gets Chrome for x64 whatever the CPU is. */
export const CAN_DOWNLOAD_CHROME = process.platform !== 'linux' || process.arch === 'x64';

const OR_DOWNLOAD = CAN_DOWNLOAD_CHROME
  ? `, or with \`npx ${quoteForUser('@puppeteer/browsers')} install chrome@stable --path ${CACHE}\``
  : '';

export const INSTALL_CHROMIUM = `Install it with \`${installCommand(PACKAGES)}\`${OR_DOWNLOAD}.`;

export function findChromium(configured: string | undefined, projectRoot: string): string {
  const windowsPlaces = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
    .flatMap((variable) => process.env[variable] ?? [])
    .flatMap((folder) => WINDOWS_PLACES.map((place) => join(folder, place)));
  const candidates = [
    ...HEADLESS_SHELLS,
    ...NAMES,
    ...UNIX_PLACES,
    ...windowsPlaces,
    ...puppeteerDownloads(),
  ];
  return findExecutable({
    title: 'Chromium',
    configured,
    projectRoot,
    variable: 'SAMESIM_CHROMIUM',
    candidates,
    remedy: INSTALL_CHROMIUM,
  });
}

export function puppeteerCacheFolder(): string {
  return process.env.PUPPETEER_CACHE_DIR ?? join(homedir(), '.cache', 'puppeteer');
}

function puppeteerDownloads(): string[] {
  const subfolders = (folder: string): string[] =>
    existsSync(folder)
      ? readdirSync(folder, { withFileTypes: true })
          .filter((entry) => entry.isDirectory())
          .map(({ name }) => join(folder, name))
      : [];
  const newestFirst = subfolders(join(puppeteerCacheFolder(), 'chrome')).sort((a, b) =>
    b.localeCompare(a, 'en', { numeric: true }),
  );
  return newestFirst
    .flatMap(subfolders)
    .filter((folder) => CAN_DOWNLOAD_CHROME || !folder.endsWith('linux64'))
    .flatMap((folder) => DOWNLOADED_NAMES.map((name) => join(folder, name)));
}
