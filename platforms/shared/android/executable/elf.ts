import { open } from 'node:fs/promises';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Abi } from '../abi.ts';

/** ELF's mark, the size of a pointer, and little-endian. */
const HEADER_STARTS = { 32: '7f454c460101', 64: '7f454c460201' };
const MACHINE_OFFSET = 18;

/** A device would also run a program of the other width, a script, or through translation the code of another CPU. */
export async function checkExecutableAbi(abi: Abi, scene: string, file: string): Promise<void> {
  const header = Buffer.alloc(MACHINE_OFFSET + 2);
  const handle = await open(file);
  await handle.read(header, 0, header.length, 0).finally(() => handle.close());
  if (
    header.toString('hex').startsWith(HEADER_STARTS[abi.pointerBits]) &&
    header.readUInt16LE(MACHINE_OFFSET) === abi.elfMachine
  )
    return;
  throw new PlatformError(
    `the ${abi.target} build of ${scene} is not an ${abi.name} executable`,
    `Build it with the NDK's compiler for ${abi.name}.`,
  );
}
