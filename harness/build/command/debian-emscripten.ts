// Debian's emcc expects Debian's Node and Debian's Binaryen, and takes whichever it finds.
import { delimiter, join } from 'node:path';
import which from 'which';
import { isFile } from '../../system/folders.ts';

const DEBIAN_EMCC = /^(\/usr)?\/bin\/emcc$/;
const DEBIAN_MODULES = '/usr/share/nodejs';

/** What a build's environment needs for that emcc to work, if it is the one on PATH. */
export function debianEmscriptenEnv(): Record<string, string> {
  const emcc = which.sync('emcc', { nothrow: true }) ?? '';
  if (!DEBIAN_EMCC.test(emcc) || !isFile('/etc/debian_version')) return {};
  const { PATH = '', NODE_PATH } = process.env;
  const folders = PATH.split(delimiter);
  // npx and npm's scripts put these first. With a newer Binaryen, a build at -O3 does not load.
  const npmFolders = folders.filter(
    (folder) => folder.includes('node_modules') && isFile(join(folder, 'wasm-opt')),
  );
  return {
    PATH: [...folders.filter((folder) => !npmFolders.includes(folder)), ...npmFolders].join(
      delimiter,
    ),
    // Another Node does not look there for acorn, which emcc needs from -O2 on.
    NODE_PATH: NODE_PATH ? `${NODE_PATH}${delimiter}${DEBIAN_MODULES}` : DEBIAN_MODULES,
  };
}
