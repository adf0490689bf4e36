import { PlatformError } from '../../../harness/contract/errors.ts';
import { findExecutable } from '../../../harness/system/find-executable.ts';

export const INSTALL_WINDOWS = 'Run `npx samesim install windows`.';

export const MINGW_PREFIX = 'x86_64-w64-mingw32-';

/** Where Windows programs run as they are. */
export const IS_WIN64 = process.platform === 'win32' && process.arch === 'x64';

/** Elsewhere the CPU would be emulated too, which no identity would say. */
export function checkWineFits(): void {
  if (process.platform === 'linux' && process.arch === 'x64') return;
  throw new PlatformError(
    `win64 programs run on x64 Windows, or under Wine on x64 Linux, and this is ${process.platform} ${process.arch}`,
    'Run this platform on such a machine, and merge the reports.',
  );
}

export function findWine(): string {
  checkWineFits();
  return findExecutable({
    title: 'Wine',
    configured: undefined,
    projectRoot: '.',
    variable: 'SAMESIM_WINE',
    candidates: ['wine'],
    remedy: INSTALL_WINDOWS,
  });
}

/** Keeps Wine off the user's own prefix and desktop. */
export function wineVariables(prefix: string): Record<string, string> {
  return {
    WINEPREFIX: prefix,
    // A missing DLL is all that is worth hearing of.
    WINEDEBUG: '-all,err+module',
    // No offer to download Mono or Gecko, no menu entries, and no debugger waiting at a crash.
    WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d',
    // Wine reads file names in the locale's encoding, and this one is always installed.
    LC_ALL: 'C.UTF-8',
    TZ: 'UTC',
    // Debian's Wine looks for its server there, and one prefix must have one server.
    TMPDIR: '/tmp',
  };
}
