import { aptInstall } from '../apt.ts';

/** The Android tests drive the real adb, in a network namespace that `ip` sets up. */
export default function installAdb(): Promise<void> {
  return aptInstall(['adb', 'iproute2']);
}
