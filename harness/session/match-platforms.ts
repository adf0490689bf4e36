// Which of a scene's builds each platform runs.
import type { Builder, Obstacle } from '../build/builder.ts';
import type { Target } from '../contract/artifact.ts';
import { DESKTOP, withoutLabel, type Platform } from '../contract/platform.ts';
import type { NotRun } from '../judge/evidence.ts';
import type { Loading } from './load.ts';

const NO_DOM: Obstacle = { reason: 'it has no DOM, and the scene needs one' };

export const NO_SUCH_BUILD = 'the scene has no build of that name';

export interface Matching {
  /** The platforms that can run it, each with the target that it takes. The desktop comes first. */
  targets: Map<string, Target>;
  /** The platforms that cannot. */
  leftOut: (NotRun & { platform: string })[];
  /** What could have run it too, such as the labelled build `native:clang`. */
  unasked: string[];
}

/** A platform runs a labelled build under the name `PLATFORM:LABEL`, if named so or `addsBuild`. */
export function matchPlatforms(
  builder: Builder,
  { definition, desktop }: Loading,
  platforms: readonly Platform[],
  addsBuild?: (name: string) => boolean,
): Matching {
  const offered = builder.targetsOf(definition);
  const names = platforms.map(({ name }) => name);
  const targets = new Map<string, Target>();
  const leftOut: Matching['leftOut'] = [];
  const runnable = new Set<string>();
  for (const platform of platforms) {
    const { name, capabilities } = platform;
    const builds = listBuilds(platform, offered);
    const target = builds.get(name);
    const lacksDom = desktop !== DESKTOP && !capabilities.includes('canvas');
    if (target && !lacksDom) targets.set(name, target);
    else {
      const obstacle = target ? NO_DOM : describeMismatch(builder, platform);
      leftOut.push({ platform: name, ...obstacle, isNotForScene: true });
    }
    if (name !== withoutLabel(name)) continue;
    for (const [other, build] of builds) {
      if (names.includes(other)) continue;
      runnable.add(other);
      if (addsBuild?.(other)) targets.set(other, build);
    }
  }
  return { targets, leftOut, unasked: [...runnable].filter((name) => !targets.has(name)) };
}

/** By the name that each runs under. Of two with one label, the platform takes the one it prefers. */
function listBuilds({ name, targets }: Platform, offered: readonly Target[]): Map<string, Target> {
  const builds = new Map<string, Target>();
  for (const taken of targets) {
    for (const build of offered.filter((candidate) => withoutLabel(candidate) === taken)) {
      const runsAs = withoutLabel(name) + build.slice(taken.length);
      if (!builds.has(runsAs)) builds.set(runsAs, build);
    }
  }
  return builds;
}

function describeMismatch(builder: Builder, { name, targets }: Platform): Obstacle {
  return name === withoutLabel(name)
    ? builder.describeMismatch(targets)
    : { reason: NO_SUCH_BUILD, remedy: 'Add it to native.targets, or leave it out.' };
}
