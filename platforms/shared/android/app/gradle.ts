import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { PlatformContext } from '../../../../harness/contract/platform.ts';
import { pointToLog, saveLog } from '../logs.ts';
import { oneLine } from '../one-line.ts';
import type { Toolchain } from './toolchain.ts';

/** The first build downloads Gradle and the Android libraries. */
const BUILD_TIMEOUT_MS = 30 * 60_000;

/** From the Gradle project. It has no native code, so it serves every ABI. */
export const APK_FILE = 'app/build/outputs/apk/debug/app-debug.apk';

const GRADLE_WRAPPER = process.platform === 'win32' ? 'gradlew.bat' : 'gradlew';

/** Resolves to the debug APK. */
export async function buildApk(
  gradleFolder: string,
  toolchain: Toolchain,
  { reportsFolder, signal }: PlatformContext,
): Promise<string> {
  const apk = join(gradleFolder, APK_FILE);
  await rm(apk, { force: true });
  // A daemon would outlive the command.
  const result = await execa(
    join(gradleFolder, GRADLE_WRAPPER),
    ['assembleDebug', '--no-daemon', '--console=plain'],
    {
      cwd: gradleFolder,
      // The Android plugin refuses two variables that disagree.
      env: {
        ANDROID_HOME: toolchain.sdk,
        ANDROID_SDK_ROOT: undefined,
        JAVA_HOME: toolchain.javaHome,
      },
      stdin: 'ignore',
      all: true,
      reject: false,
      timeout: BUILD_TIMEOUT_MS,
      cancelSignal: signal,
    },
  );
  signal.throwIfAborted();
  if (!result.failed && existsSync(apk)) return apk;
  const log = result.all || (result.shortMessage ?? '');
  const retry = `Run \`${GRADLE_WRAPPER} assembleDebug\` in ${gradleFolder} to look into it.`;
  const cause = result.timedOut
    ? `it took over ${BUILD_TIMEOUT_MS / 60_000} minutes`
    : result.failed
      ? causeIn(log)
      : `it made no ${APK_FILE}`;
  const error =
    knownFailure(log, toolchain) ?? new PlatformError(`the Gradle build failed: ${cause}`, retry);
  throw pointToLog(error, saveLog(reportsFolder, 'gradle.log', log));
}

function knownFailure(
  log: string,
  { javaMajor, neededJavaMajor }: Toolchain,
): PlatformError | undefined {
  if (log.includes('Unsupported class file major version')) {
    return new PlatformError(
      `Java ${javaMajor} is too new for this Capacitor's Gradle`,
      `Point JAVA_HOME at JDK ${neededJavaMajor}.`,
    );
  }
  if (/licen[cs]es have not been accepted/.test(log)) {
    return new PlatformError(
      "the Android SDK's licences are not accepted",
      'Run `sdkmanager --licenses`.',
    );
  }
  return undefined;
}

function causeIn(log: string): string {
  return oneLine(
    /\* What went wrong:(.*?)(?:\n\* |$)/s.exec(log)?.[1] ??
      /^Exception.*/m.exec(log)?.[0] ??
      log.slice(-300),
  );
}
