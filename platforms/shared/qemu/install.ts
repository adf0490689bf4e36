import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { PlatformError } from '../../../harness/contract/errors.ts';
import { isRunning } from '../../../harness/system/process-group.ts';
import { guestCache } from './cache.ts';
import { GUESTS, installAdvice, type GuestArch } from './guests.ts';

const DEBIAN_KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';

interface Part {
  title: string;
  target: string;
  /** What mmdebstrap is to unpack. */
  selection: string[];
  /** What is kept of that. */
  kept: string;
  /** Without these files, from `target`, the part is not whole. */
  needs: string[];
}

/** Unpacks Debian's packages into the user's cache folder, and gives the paths that it made. It needs no root rights. */
export async function installGuest(
  arch: GuestArch,
  say: (doing: string) => void,
  signal?: AbortSignal,
): Promise<string[]> {
  const missing = missingParts(arch);
  if (missing.length === 0) return [];
  if (process.platform !== 'linux')
    throw new PlatformError(
      `${arch} can be emulated only on Linux, and this is ${process.platform}`,
    );
  if (which.sync('mmdebstrap', { nothrow: true }) === null)
    throw new PlatformError('mmdebstrap was not found', installAdvice(arch));
  const { folder } = guestCache(arch);
  await mkdir(folder, { recursive: true });
  await removeAbandoned(folder);
  for (const part of missing) {
    say(`unpacking ${part.title} into ${part.target}`);
    await installPart(part, folder, signal);
  }
  return missing.map(({ target }) => target);
}

export function isGuestInstalled(arch: GuestArch): boolean {
  return missingParts(arch).length === 0;
}

function missingParts(arch: GuestArch): Part[] {
  if (process.arch === arch) return [];
  const guest = GUESTS[arch];
  const { qemu, root } = guestCache(arch);
  const parts: Part[] = [
    // Debian 13's QEMU is one static file, and starts Chromium many times sooner than Debian 12's.
    {
      title: 'QEMU',
      target: qemu,
      selection: ['--include=qemu-user', 'trixie'],
      kept: `usr/bin/${guest.qemu}`,
      needs: [''],
    },
    {
      title: `${guest.contents} for ${arch}`,
      target: root,
      selection: [`--arch=${guest.debianArch}`, `--include=${guest.packages.join()}`, 'bookworm'],
      kept: '',
      needs: guest.programs,
    },
  ];
  return parts.filter((part) => !isWhole(part, part.target));
}

function isWhole({ needs }: Part, path: string): boolean {
  return needs.every((file) => existsSync(join(path, file)));
}

async function installPart(
  part: Part,
  folder: string,
  signal: AbortSignal | undefined,
): Promise<void> {
  const scratch = await mkdtemp(join(folder, `partial-${process.pid}-`));
  try {
    const unpacked = join(scratch, 'unpacked');
    // The extract variant runs none of the packages' scripts, so it needs no chroot.
    const mode = process.getuid?.() === 0 ? [] : ['--mode=chrootless'];
    const keyring = existsSync(DEBIAN_KEYRING) ? [`--keyring=${DEBIAN_KEYRING}`] : [];
    const { failed, all } = await execa(
      'mmdebstrap',
      ['--variant=extract', ...mode, ...keyring, ...part.selection, unpacked],
      {
        stdin: 'ignore',
        all: true,
        reject: false,
        cancelSignal: signal,
        forceKillAfterDelay: false,
      },
    );
    signal?.throwIfAborted();
    if (failed || !isWhole(part, join(unpacked, part.kept))) {
      const lastWords = (all ?? '').split('\n').slice(-8).join('\n');
      throw new PlatformError(
        `mmdebstrap did not unpack ${part.title}:\n${lastWords}`,
        'Check the network and the free space, and run it again.',
      );
    }
    // Another installation may have got there first.
    if (isWhole(part, part.target)) return;
    if (existsSync(part.target)) await rename(part.target, join(scratch, 'damaged'));
    await rename(join(unpacked, part.kept), part.target);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Removes what killed installations left. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const pid = /^partial-(\d+)-/.exec(name)?.[1];
    if (pid !== undefined && !isRunning(Number(pid)))
      await rm(join(folder, name), { recursive: true, force: true, maxRetries: 5 });
  }
}
