import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Command } from '../../../harness/system/command.ts';
import { findExecutable } from '../../../harness/system/find-executable.ts';
import { arm64Cache } from './cache.ts';

export const INSTALL_ARM64 =
  'Run `sudo apt-get install mmdebstrap debian-archive-keyring`, and then `npx samesim install arm64`.';

/** The programs in the arm64 root. */
export const ROOT_PROGRAMS = {
  node: 'usr/bin/node',
  chromium: 'usr/lib/chromium/chromium-headless-shell',
} as const;

/** QEMU's default CPU signs every return address in software, which is much slower. */
const CPU = ['-cpu', 'cortex-a72'];

export interface Emulator {
  /** Runs the arm64 Linux program that follows it. One that is not static also needs `-L ROOT`. */
  command: Command;
  /** Such as `QEMU 10.0.13`, for an identity's `emulated`. */
  title: string;
}

/** Prefers the QEMU in the cache folder, since a distribution's may be much slower. */
export async function findQemu(): Promise<Emulator> {
  if (process.platform !== 'linux') {
    throw new PlatformError(
      `QEMU runs arm64 Linux programs only on Linux, and this is ${process.platform}`,
      'Use a Linux or an arm64 machine.',
    );
  }
  const candidates = [arm64Cache().qemu, 'qemu-aarch64', 'qemu-aarch64-static'];
  const file = findExecutable({
    title: 'QEMU',
    configured: undefined,
    projectRoot: '.',
    variable: 'SAMESIM_QEMU',
    candidates,
    remedy: INSTALL_ARM64,
  });
  const { stdout } = await execa(file, ['--version'], {
    reject: false,
    stdin: 'ignore',
    timeout: 60_000,
  });
  const version = /^qemu-aarch64 version ([\d.]+)/.exec(stdout ?? '')?.[1];
  if (version === undefined)
    throw new PlatformError(`${file} does not answer as qemu-aarch64 does`, INSTALL_ARM64);
  return { command: [file, ...CPU], title: `QEMU ${version}` };
}

/** The folder of Debian's arm64 programs and libraries. */
function findArm64Root(): string {
  const { root } = arm64Cache();
  if (!existsSync(root))
    throw new PlatformError(`there is no arm64 root at ${root}`, INSTALL_ARM64);
  return root;
}

/** One of the root's programs, and the QEMU that runs it. */
export async function findEmulated(
  program: keyof typeof ROOT_PROGRAMS,
): Promise<Emulator & { file: string }> {
  const { command, title } = await findQemu();
  const root = findArm64Root();
  const file = join(root, ROOT_PROGRAMS[program]);
  if (!existsSync(file))
    throw new PlatformError(`the arm64 root has lost ${file}`, 'Run `npx samesim install arm64`.');
  return { command: [...command, '-L', root], title, file };
}
