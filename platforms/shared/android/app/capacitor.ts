import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PlatformError } from '../../../../harness/contract/errors.ts';

const PACKAGES = ['@capacitor/android', '@capacitor/cli', '@capacitor/core'];
const OLDEST_MAJOR = 7;
const USUAL_JAVA_MAJOR = 21;

export interface Capacitor {
  /** The command line's script. */
  cli: string;
  /** Of @capacitor/android. */
  version: string;
  /** The command line carries the project's template. */
  cliVersion: string;
  /** The oldest JDK that compiles it. */
  javaMajor: number;
}

/** Finds the project's own Capacitor, so that the app has the version that the game ships with. */
export function findCapacitor(projectRoot: string): Capacitor {
  const found = PACKAGES.map((name) => findPackage(name, projectRoot));
  const [android, cli, core] = found;
  const majors = found.flatMap((item) => (item ? parseInt(item.version, 10) : []));
  const wanted = Math.max(OLDEST_MAJOR, ...majors);
  const remedy = `Run \`npm install --save-dev --save-exact ${PACKAGES.map((name) => `${name}@${wanted}`).join(' ')}\`.`;
  if (!android || !cli || !core)
    throw new PlatformError(
      `the project does not have ${PACKAGES.filter((_, index) => !found[index]).join(', ')}`,
      remedy,
    );
  if (majors.some((major) => major !== wanted)) {
    const versions = PACKAGES.map((name, index) => `${name} ${found[index]?.version}`).join(', ');
    throw new PlatformError(
      `Capacitor's packages must have one major version, ${OLDEST_MAJOR} or later, and the project has ${versions}`,
      remedy,
    );
  }
  return {
    cli: join(cli.folder, 'bin', 'capacitor'),
    version: android.version,
    cliVersion: cli.version,
    javaMajor: javaMajorOf(android.folder),
  };
}

function findPackage(
  name: string,
  projectRoot: string,
): { folder: string; version: string } | undefined {
  // By path, since a package's `exports` may hide its package.json.
  const folders = createRequire(join(projectRoot, 'package.json')).resolve.paths(name) ?? [];
  const path = folders
    .map((folder) => join(folder, name, 'package.json'))
    .find((candidate) => existsSync(candidate));
  return path === undefined
    ? undefined
    : {
        folder: dirname(path),
        version: (JSON.parse(readFileSync(path, 'utf8')) as { version: string }).version,
      };
}

function javaMajorOf(androidFolder: string): number {
  const path = join(androidFolder, 'capacitor', 'build.gradle');
  const script = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return Number(/JavaVersion\.VERSION_(\d+)/.exec(script)?.[1] ?? USUAL_JAVA_MAJOR);
}
