import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Identity } from '../../../harness/contract/platform.ts';
import { GUESTS, type GuestArch } from './guests.ts';

/** A platform with a CPU in its name must not pass on another. */
export function confirmArch(arch: GuestArch, identity: Identity): Identity {
  if (identity.arch === arch) return identity;
  throw new PlatformError(
    `${identity.runtime} ran as ${identity.arch}, and not as ${arch}`,
    `Check what ${GUESTS[arch].variable} and the other SAMESIM_ variables point at.`,
  );
}
