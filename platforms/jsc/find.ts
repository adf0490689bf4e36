import { findExecutable } from '../../harness/system/find-executable.ts';

const MACOS_FRAMEWORK = '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current';

const REMEDIES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: `macOS has it built in, in ${MACOS_FRAMEWORK}.`,
  win32: 'winget has no jsc. Run this platform on Linux or macOS, and merge the reports.',
};

export const INSTALL_JSC =
  REMEDIES[process.platform] ??
  'Install it with `sudo apt-get install libjavascriptcoregtk-4.0-bin` (libjavascriptcoregtk-bin from Debian 13 on).';

export function findJsc(configured: string | undefined, projectRoot: string): string {
  const candidates = ['jsc', `${MACOS_FRAMEWORK}/Helpers/jsc`, `${MACOS_FRAMEWORK}/Resources/jsc`];
  return findExecutable({
    title: 'jsc',
    configured,
    projectRoot,
    variable: 'SAMESIM_JSC',
    candidates,
    remedy: INSTALL_JSC,
  });
}
