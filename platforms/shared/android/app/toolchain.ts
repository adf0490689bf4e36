import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { Capacitor } from './capacitor.ts';

const SDK_VARIABLES = ['ANDROID_HOME', 'ANDROID_SDK_ROOT'];
const JAVA_TIMEOUT_MS = 60_000;
const OR_PREBUILT = 'Or give a prebuilt "apk" in platformSettings.';

/** What Gradle needs. */
export interface Toolchain {
  sdk: string;
  javaHome: string | undefined;
  javaMajor: number;
  neededJavaMajor: number;
}

/** The SDK is looked for first: of all that may be missing, it is the most to install. */
export async function findToolchain(
  findCapacitor: () => Capacitor,
  signal: AbortSignal,
): Promise<Toolchain> {
  const sdk = findSdk();
  const { version, javaMajor: neededJavaMajor } = findCapacitor();
  const javaHome = process.env.JAVA_HOME ? resolve(process.env.JAVA_HOME) : undefined;
  const java = javaHome === undefined ? 'java' : join(javaHome, 'bin', 'java');
  const { all = '' } = await execa(java, ['-version'], {
    stdin: 'ignore',
    all: true,
    reject: false,
    timeout: JAVA_TIMEOUT_MS,
    cancelSignal: signal,
  });
  const javaMajor = Number(/version "(?:1\.)?(\d+)/.exec(all)?.[1]);
  if (javaMajor >= neededJavaMajor) return { sdk, javaHome, javaMajor, neededJavaMajor };
  const where = javaHome === undefined ? 'PATH' : `JAVA_HOME (${javaHome})`;
  throw new PlatformError(
    `Capacitor ${version} needs JDK ${neededJavaMajor}, and ${where} has ${Number.isNaN(javaMajor) ? 'no Java that runs' : `Java ${javaMajor}`}`,
    `Install JDK ${neededJavaMajor} and point JAVA_HOME at it. ${OR_PREBUILT}`,
  );
}

/** Where the user says that the SDK is, or else where Android Studio puts it. */
export function sdkCandidates(): string[] {
  const variable = sdkVariable();
  const given = variable && process.env[variable];
  if (given) return [resolve(given)];
  const { LOCALAPPDATA } = process.env;
  return [
    join(homedir(), 'Android/Sdk'),
    join(homedir(), 'Library/Android/sdk'),
    ...(LOCALAPPDATA ? [join(LOCALAPPDATA, 'Android/Sdk')] : []),
  ];
}

function findSdk(): string {
  // Once the licences are accepted, Gradle fetches the platform that it lacks.
  const sdk = sdkCandidates().find((folder) =>
    ['platforms', 'licenses'].some((part) => existsSync(join(folder, part))),
  );
  if (sdk !== undefined) return sdk;
  const variable = sdkVariable();
  throw new PlatformError(
    variable === undefined
      ? 'no Android SDK was found'
      : `there is no Android SDK at ${process.env[variable]}, where ${variable} points`,
    `Install Android Studio or its command-line tools, accept the licences, and point ANDROID_HOME at the SDK. ${OR_PREBUILT}`,
  );
}

function sdkVariable(): string | undefined {
  return SDK_VARIABLES.find((name) => process.env[name]);
}
