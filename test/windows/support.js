import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { isWindowsInstalled } from '../../platforms/shared/wine/install.ts';
import { condaPrefix } from '../../scripts/install/conda.ts';
import { testNeeding } from '../support/needs.js';

export const MINGW = 'x86_64-w64-mingw32-gcc';

export const pwsh = [
  which.sync('pwsh', { nothrow: true }),
  join(condaPrefix('powershell'), 'bin/pwsh'),
].find((path) => path && existsSync(path));

export const testWithWine = testNeeding(
  'Wine, MinGW or Node for Windows',
  process.platform === 'linux' && isWindowsInstalled(),
);

/** A scene that builds `sim.c` for Linux and for Windows. */
export function twoSystemScene({ compiler = MINGW, flags = [], win64, ...keys } = {}) {
  const target = (tool, program) => ({
    build: [tool, '-O2', '-g', '{flags}', '-I{include}', 'sim.c', '-o', program, '-lm', ...flags],
    run: [program],
  });
  const targets = {
    native: target('gcc', '{out}/sim'),
    win64: { ...target(compiler, '{out}/sim.exe'), ...win64 },
  };
  const native = { sources: ['sim.c'], targets };
  return `export default ${JSON.stringify({ steps: [10, 40], ...keys, native })};`;
}
