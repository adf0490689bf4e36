// Finds musl's sources on this machine. samesim holds no copy.
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { PlatformError } from '../../../contract/errors.ts';
import { isFile } from '../../../system/folders.ts';
import { adviseInstalling, EMSCRIPTEN } from '../../../system/install-advice.ts';
import { realLocation } from '../../../system/links.ts';

const IN_EMSCRIPTEN = 'system/lib/libc/musl';
const DEBIAN_EMSCRIPTEN = '/usr/share/emscripten';

export function findMusl(): string {
  const named = process.env.SAMESIM_MUSL;
  const found = (named ? [resolve(named)] : listEmscriptenCopies()).find((folder) =>
    isFile(join(folder, 'src/math/exp_data.c')),
  );
  if (found !== undefined) return found;
  throw new PlatformError(
    named
      ? `SAMESIM_MUSL is ${named}, which does not hold the sources of musl 1.2`
      : "it needs musl's sources",
    `Set SAMESIM_MUSL to an unpacked release from musl.libc.org, or leave it unset and install Emscripten, which has them. ${adviseInstalling(EMSCRIPTEN)}`.trim(),
  );
}

function listEmscriptenCopies(): string[] {
  const emcc = which.sync('emcc', { nothrow: true });
  const roots = emcc === null ? [] : [dirname(realLocation(emcc))];
  return [...roots, DEBIAN_EMSCRIPTEN].map((root) => join(root, IN_EMSCRIPTEN));
}
