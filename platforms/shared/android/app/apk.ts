import { existsSync } from 'node:fs';
import { copyFile, mkdtemp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { PlatformContext } from '../../../../harness/contract/platform.ts';
import { messageOf } from '../../../../harness/system/errors.ts';
import { findCapacitor } from './capacitor.ts';
import { generateApp } from './generate.ts';
import { buildApk } from './gradle.ts';
import { findToolchain } from './toolchain.ts';
import { pagesOf } from './web-assets.ts';

/** `explain` may want apps with different bundles at once, and a project has one folder to build them in. */
const oneBuildAtATime = pLimit(1);

/** Checks that an APK can be had, and gives the function that gets it. Platforms that are open together share one build. */
export async function planApk(
  prebuilt: string | undefined,
  projectRoot: string,
  context: PlatformContext,
): Promise<() => Promise<string>> {
  if (prebuilt !== undefined) {
    const path = resolve(projectRoot, prebuilt);
    if (existsSync(path)) return () => copyApk(path, context);
    const remedy =
      'Run `samesim android prepare` and build it, or correct or remove "apk" in platformSettings.';
    throw new PlatformError(`there is no APK at ${prebuilt}`, remedy);
  }
  const toolchain = await context.once('toolchain', () =>
    findToolchain(() => findCapacitor(projectRoot), context.signal),
  );
  const build = async (): Promise<string> =>
    copyApk(await buildApk(await generateApp(projectRoot, context), toolchain, context), context);
  const hashes = pagesOf(context).map(({ hash }) => hash);
  return () => context.once(`apk ${hashes.join()}`, () => oneBuildAtATime(build));
}

/** The next build replaces the original. And adb wants a name that ends in .apk, with no .idsig file beside it to try first. */
async function copyApk(path: string, { tempFolder }: PlatformContext): Promise<string> {
  const copy = join(await mkdtemp(join(tempFolder, 'apk-')), 'samesim.apk');
  await copyFile(path, copy).catch((error: unknown) => {
    throw new PlatformError(
      `${path} cannot be copied: ${messageOf(error)}`,
      'Check that it is a file, and that the temporary folder has room.',
    );
  });
  return copy;
}
