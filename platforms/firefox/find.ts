import { homedir } from 'node:os';
import { join } from 'node:path';
import { findExecutable } from '../../harness/system/find-executable.ts';
import { installCommand } from '../../harness/system/install-advice.ts';

const PACKAGES = { apt: 'firefox-esr', winget: 'Mozilla.Firefox', brew: '--cask firefox' };

export const INSTALL_FIREFOX = `Install it with \`${installCommand(PACKAGES)}\`, or from Mozilla.`;

export function findFirefox(configured: string | undefined, projectRoot: string): string {
  const candidates = [
    'firefox',
    'firefox-esr',
    ...['/Applications', join(homedir(), 'Applications')].map(
      (folder) => `${folder}/Firefox.app/Contents/MacOS/firefox`,
    ),
    ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
      .flatMap((variable) => process.env[variable] ?? [])
      .map((folder) => join(folder, 'Mozilla Firefox/firefox.exe')),
  ];
  return findExecutable({
    title: 'Firefox',
    configured,
    projectRoot,
    variable: 'SAMESIM_FIREFOX',
    candidates,
    remedy: INSTALL_FIREFOX,
  });
}
