import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { cacheFolder } from '../../../platforms/shared/cache-folder.ts';
import { aptInstall, say } from '../apt.ts';

/** Android's API at level 23, Capacitor 7's lowest. The tests compile the app's activity against it. */
export const ANDROID_JAR = join(cacheFolder(), 'android-23.jar');

export default async function installAndroidFramework(): Promise<void> {
  if (which.sync('javac', { nothrow: true }) === null) await aptInstall(['default-jdk-headless']);
  if (existsSync(ANDROID_JAR)) return;
  await aptInstall(['mmdebstrap', 'debian-archive-keyring']);
  say(`unpacking Android's API into ${ANDROID_JAR}`);
  await mkdir(dirname(ANDROID_JAR), { recursive: true });
  const scratch = await mkdtemp(join(dirname(ANDROID_JAR), `partial-${process.pid}-`));
  try {
    const root = join(scratch, 'unpacked');
    const mode = process.getuid?.() === 0 ? [] : ['--mode=chrootless'];
    // Debian 12 does not have the package, and Debian 11 does.
    const selection = ['--include=libandroid-23-java', 'bullseye'];
    await execa('mmdebstrap', ['--variant=extract', ...mode, ...selection, root], {
      stdin: 'ignore',
    });
    const jar = join(root, 'usr/lib/android-sdk/platforms/android-23/android.jar');
    await rename(await realpath(jar), ANDROID_JAR);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
