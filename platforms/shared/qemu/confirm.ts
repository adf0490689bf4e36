import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Identity } from '../../../harness/contract/platform.ts';

/** A platform with arm64 in its name must not pass on another CPU. */
export function confirmArm64(identity: Identity): Identity {
  if (identity.arch === 'arm64') return identity;
  throw new PlatformError(
    `${identity.runtime} ran as ${identity.arch}, and not as arm64`,
    'Check what SAMESIM_QEMU and SAMESIM_CHROMIUM point at.',
  );
}
