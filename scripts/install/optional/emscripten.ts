import { aptInstall } from '../apt.ts';

/** Debian's comes with its system libraries built, which saves minutes at the first link. */
export default function installEmscripten(): Promise<void> {
  return aptInstall(['emscripten']);
}
