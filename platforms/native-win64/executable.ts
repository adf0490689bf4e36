import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { PlatformError } from '../../harness/contract/errors.ts';

const HEADER_POINTER_OFFSET = 0x3c;

/** `PE`, two zeros, and the machine 0x8664. */
const X64_SIGNATURE = Buffer.from('504500006486', 'hex');

/** Wine would also start a Linux program, and Windows a 32-bit one, which must not pass for win64. */
export async function checkWin64Executable(path: string): Promise<void> {
  const file = await open(path);
  try {
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
    const offset = (await read(HEADER_POINTER_OFFSET, 4)).readUInt32LE();
    if ((await read(offset, X64_SIGNATURE.length)).equals(X64_SIGNATURE)) return;
  } finally {
    await file.close();
  }
  throw new PlatformError(
    `${basename(path)} is not a program for x64 Windows`,
    'Build the win64 target with x86_64-w64-mingw32-gcc, or with MSVC for x64.',
  );
}
