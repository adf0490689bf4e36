import { UsageError } from '../../contract/errors.ts';
import { DESKTOP, NATIVE_DESKTOP, withoutLabel } from '../../contract/platform.ts';
import { unique } from '../../system/lists.ts';
import { suggest } from '../../system/spelling.ts';
import type { SceneEvidence } from '../evidence.ts';
import { platformOf } from '../runs.ts';
import { scenesOf, type Part, type PartScene } from './part.ts';

const SYSTEMS = ['linux', 'win32', 'darwin', 'android', 'freebsd', 'openbsd', 'sunos', 'aix'];
const ARCHITECTURES = ['x64', 'arm64', 'arm', 'ia32', 'riscv64', 'ppc64', 's390x', 'loong64'];

export function checkExpectation(entry: string): void {
  const match = /^[a-z\d][\w.-]*(?::[a-z\d][\w.-]*)?(?:@([^-]+)-(.+))?$/i.exec(entry);
  const start = `--expect has ${JSON.stringify(entry)}`;
  if (!match)
    throw new UsageError(
      `${start}. Give NAME or NAME@OS-ARCH, such as chromium or node@win32-x64.`,
    );
  const [, os, arch] = match;
  if (os !== undefined && !SYSTEMS.includes(os))
    throw new UsageError(`${start}, and Node calls no system ${os}. ${suggest(os, SYSTEMS)}`);
  if (arch !== undefined && !ARCHITECTURES.includes(arch)) {
    throw new UsageError(
      `${start}, and Node calls no architecture ${arch}. ${suggest(arch, ARCHITECTURES)}`,
    );
  }
}

/**
 * A shard demands a platform that none of its own scenes can use. One run would not, if a scene of
 * another shard used it.
 */
export function releaseUnusablePlatforms(parts: readonly Part[]): Part[] {
  const ran = new Set(
    scenesOf(parts).flatMap(({ scene }) =>
      scene.runs.flatMap(({ platform }) => [platform, withoutLabel(platform)]),
    ),
  );
  const isReleased = ({ notRun, baseline }: SceneEvidence, name: string): boolean =>
    ran.has(name) &&
    !baseline?.platforms.includes(name) &&
    notRun.some(({ platform, isNotForScene }) => platform === name && isNotForScene);
  return parts.map((part) => ({
    ...part,
    scenes: part.scenes.map((scene) => ({
      ...scene,
      platforms: scene.platforms.filter((name) => !isReleased(scene, name)),
    })),
  }));
}

export interface Expected {
  /** Each is NAME or NAME@OS-ARCH. */
  entries: readonly string[];
  /** Whether `--expect` named them. */
  isExplicit: boolean;
  /** The platforms that any scene of any part was to run on. */
  usedByAny: ReadonlySet<string>;
}

/**
 * The platforms that must have run a scene: the expected ones that it can use, and any that a part
 * was asked for.
 */
export function expectedPlatforms(
  found: readonly PartScene[],
  { entries, isExplicit, usedByAny }: Expected,
): string[] {
  const own = unique(found.flatMap(({ scene }) => scene.platforms));
  const offered = found.flatMap(({ part }) => part.settings.platforms);
  const [desktop] = own;
  const couldRunOnNode = found.some(({ scene }) =>
    scene.notRun.some(({ platform, isNotForScene }) => platform === DESKTOP && !isNotForScene),
  );
  const usable = entries.flatMap((entry) => {
    const name = platformOf(entry);
    const machine = entry.slice(name.length);
    if (own.includes(name) || desktop === undefined) return [entry];
    if (isExplicit && entry === DESKTOP && couldRunOnNode) return [entry];
    // A scene with another desktop must have run on that machine too.
    if (name === DESKTOP || (name === NATIVE_DESKTOP && usedByAny.has(name)))
      return [desktop + machine];
    // A label is for the scenes that have a build of that name.
    if (name !== withoutLabel(name) && usedByAny.has(name)) return [];
    // A platform that a scene was offered and did not take is not for its kind of scene.
    return offered.includes(name) && (usedByAny.has(name) || !isExplicit) ? [] : [entry];
  });
  const due = [...usable, ...expectedBuilds(own, usable, entries)];
  const others = own.filter((name) => !due.some((entry) => platformOf(entry) === name));
  return unique([...own.slice(0, 1), ...due, ...others]);
}

/** As in `--platform`, a platform stands for all of its builds, unless some are named. */
function expectedBuilds(
  own: readonly string[],
  usable: readonly string[],
  entries: readonly string[],
): string[] {
  return [...usable, ...entries].flatMap((entry) => {
    const name = platformOf(entry);
    const isBuild = (other: string): boolean => other.startsWith(`${name}:`);
    if (entries.some(isBuild)) return [];
    return own.filter(isBuild).map((build) => build + entry.slice(name.length));
  });
}
