import { UsageError } from '../../contract/errors.ts';
import { DESKTOP, NATIVE_DESKTOP } from '../../contract/platform.ts';
import { suggest } from '../../system/spelling.ts';
import type { SceneEvidence } from '../evidence.ts';
import { platformOf } from '../runs.ts';
import type { Part } from './part.ts';

const SYSTEMS = ['linux', 'win32', 'darwin', 'android', 'freebsd', 'openbsd', 'sunos', 'aix'];
const ARCHITECTURES = ['x64', 'arm64', 'arm', 'ia32', 'riscv64', 'ppc64', 's390x', 'loong64'];

export function checkExpectation(entry: string): void {
  const match = /^[a-z\d][\w.-]*(?:@([^-]+)-(.+))?$/i.exec(entry);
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

/** A shard demands a platform that none of its own scenes can use. One run would not, if a scene of another shard used it. */
export function releaseUnusablePlatforms(parts: readonly Part[]): Part[] {
  const ran = new Set(
    parts.flatMap(({ scenes }) =>
      scenes.flatMap(({ runs }) => runs.map(({ platform }) => platform)),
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

/** By scene, the platforms that must have run it: the expected ones that it can use, and any that a part was asked for. */
export function expectedPlatforms(
  parts: readonly Part[],
  expected: readonly string[],
  isExplicit: boolean,
): Map<string, string[]> {
  const usedByAny = new Set(
    parts.flatMap(({ scenes }) => scenes.flatMap(({ platforms }) => platforms)),
  );
  const held = new Map(
    parts[0]!.scope.scenes.map(({ name }) => [
      name,
      { own: new Set<string>(), offered: new Set<string>() },
    ]),
  );
  for (const part of parts) {
    for (const { name, platforms } of part.scenes) {
      for (const platform of platforms) held.get(name)!.own.add(platform);
      for (const platform of part.settings.platforms) held.get(name)!.offered.add(platform);
    }
  }

  return new Map(
    [...held].map(([scene, { own, offered }]) => {
      const [desktop] = own;
      const entries = expected.flatMap((entry) => {
        const name = platformOf(entry);
        if (own.has(name) || desktop === undefined) return [entry];
        // A scene with another desktop must have run on that machine too.
        if (name === DESKTOP || (name === NATIVE_DESKTOP && usedByAny.has(name)))
          return [desktop + entry.slice(name.length)];
        // A platform that a scene was offered and did not take is not for its kind of scene.
        return offered.has(name) && (usedByAny.has(name) || !isExplicit) ? [] : [entry];
      });
      const others = [...own].filter(
        (name) => name === desktop || !entries.some((entry) => platformOf(entry) === name),
      );
      return [scene, [...new Set([...others.slice(0, 1), ...entries, ...others])]];
    }),
  );
}
