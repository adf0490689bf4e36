import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Command } from '../../../harness/system/command.ts';
import { findExecutable } from '../../../harness/system/find-executable.ts';
import { guestCache } from './cache.ts';
import { GUESTS, installAdvice, type GuestArch } from './guests.ts';

export interface Emulator {
  /** Runs the Linux program that follows it. One that is not static also needs `-L ROOT`. */
  command: Command;
  /** Such as `QEMU 10.0.13`, for an identity's `emulated`. */
  title: string;
}

/** Prefers the QEMU in the cache folder, since a distribution's may be much slower. */
export async function findQemu(arch: GuestArch = 'arm64'): Promise<Emulator> {
  if (process.platform !== 'linux') {
    throw new PlatformError(
      `QEMU runs ${arch} Linux programs only on Linux, and this is ${process.platform}`,
      `Use a Linux or an ${arch} machine.`,
    );
  }
  const { qemu, variable, cpu } = GUESTS[arch];
  const remedy = installAdvice(arch);
  const file = findExecutable({
    title: 'QEMU',
    configured: undefined,
    projectRoot: '.',
    variable,
    candidates: [guestCache(arch).qemu, qemu, `${qemu}-static`],
    remedy,
  });
  const { stdout } = await execa(file, ['--version'], {
    reject: false,
    stdin: 'ignore',
    timeout: 60_000,
  });
  const version = new RegExp(`^${qemu} version ([\\d.]+)`).exec(stdout ?? '')?.[1];
  if (version === undefined)
    throw new PlatformError(`${file} does not answer as ${qemu} does`, remedy);
  return { command: [file, '-cpu', cpu], title: `QEMU ${version}` };
}

/** A program in the folder of Debian's programs and libraries for `arch`, and the QEMU that runs it. */
export async function findEmulated(
  arch: GuestArch,
  program: string,
): Promise<Emulator & { file: string }> {
  const { command, title } = await findQemu(arch);
  const { root } = guestCache(arch);
  if (!existsSync(root))
    throw new PlatformError(`there is no ${arch} root at ${root}`, installAdvice(arch));
  const file = join(root, program);
  if (!existsSync(file))
    throw new PlatformError(
      `the ${arch} root has lost ${file}`,
      `Run \`npx samesim install ${arch}\`.`,
    );
  const libraries = GUESTS[arch].libraries?.map((folder) => join(root, folder));
  const variables = libraries ? ['-E', `LD_LIBRARY_PATH=${libraries.join(':')}`] : [];
  return { command: [...command, '-L', root, ...variables], title, file };
}
