import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { PlatformError } from '../../../harness/contract/errors.ts';
import { installPart, isWhole, type CachePart } from '../cache-part.ts';
import { guestCache } from './cache.ts';
import { GUESTS, installAdvice, type GuestArch } from './guests.ts';

const DEBIAN_KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';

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
  for (const part of missing) {
    say(`unpacking ${part.title} into ${part.target}`);
    await installPart(part, signal);
  }
  return missing.map(({ target }) => target);
}

export function isGuestInstalled(arch: GuestArch): boolean {
  return missingParts(arch).length === 0;
}

function missingParts(arch: GuestArch): CachePart[] {
  if (process.arch === arch) return [];
  const guest = GUESTS[arch];
  const { qemu, root } = guestCache(arch);
  const title = `${guest.contents} for ${arch}`;
  const selection = [
    `--arch=${guest.debianArch}`,
    `--include=${guest.packages.join()}`,
    'bookworm',
  ];
  const parts: CachePart[] = [
    // Debian 13's QEMU is one static file, and starts Chromium many times sooner than Debian 12's.
    {
      title: 'QEMU',
      target: qemu,
      needs: [''],
      async make(scratch, signal) {
        const unpacked = await unpack('QEMU', ['--include=qemu-user', 'trixie'], scratch, signal);
        return join(unpacked, 'usr/bin', guest.qemu);
      },
    },
    {
      title,
      target: root,
      needs: guest.programs,
      make: (scratch, signal) => unpack(title, selection, scratch, signal),
    },
  ];
  return parts.filter((part) => !isWhole(part));
}

async function unpack(
  title: string,
  selection: string[],
  scratch: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  const unpacked = join(scratch, 'unpacked');
  // The extract variant runs none of the packages' scripts, so it needs no chroot.
  const mode = process.getuid?.() === 0 ? [] : ['--mode=chrootless'];
  const keyring = existsSync(DEBIAN_KEYRING) ? [`--keyring=${DEBIAN_KEYRING}`] : [];
  const args = ['--variant=extract', ...mode, ...keyring, ...selection, unpacked];
  const { failed, all = '' } = await execa('mmdebstrap', args, {
    stdin: 'ignore',
    all: true,
    reject: false,
    cancelSignal: signal,
    forceKillAfterDelay: false,
  });
  signal?.throwIfAborted();
  if (!failed) return unpacked;
  throw new PlatformError(
    `mmdebstrap did not unpack ${title}:\n${all.split('\n').slice(-8).join('\n')}`,
    'Check the network and the free space, and run it again.',
  );
}
