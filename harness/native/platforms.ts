// Which of a command's platforms run which scene.
import { PlatformError, type Platform } from '../../platforms/platform.ts';
import { loadPlatforms } from '../../platforms/registry.ts';
import type { Bundle } from '../build/bundle.ts';
import type { NotRun } from '../judge/evidence.ts';
import type { NativeDefinition } from '../probe/protocol.ts';
import type { NativeTargetName } from '../probe/scene.ts';
import type { Project } from '../project/project.ts';
import type { BuiltProgram } from './programs.ts';

/** The desktop of native scenes. */
export const NATIVE_DESKTOP = 'native';

export interface PlatformChoice {
  /** Those asked for, and both desktops. */
  all: Platform[];
  /** Those that native scenes are to run on, their desktop first. */
  native: Platform[];
  /** Asked for by name: some scene must be able to run on each. */
  named: readonly string[];
}

export interface Assignment {
  /** The desktop comes first. */
  platforms: Platform[];
  leftOut: (NotRun & { platform: string })[];
}

/** A platform in the config is due only when every scene runs, since the others may be what it is for. */
export async function choosePlatforms(project: Project, isEveryScene = false): Promise<PlatformChoice> {
  const { platforms, askedPlatforms, namedPlatforms } = project;
  const all = await loadPlatforms(project, [...new Set([...platforms, NATIVE_DESKTOP])]);
  const asked = platforms.filter((name) => askedPlatforms?.includes(name) ?? true);
  const native = [...new Set([NATIVE_DESKTOP, ...asked])].map((wanted) => all.find(({ name }) => name === wanted)!);
  return { all, native, named: (isEveryScene && askedPlatforms) || namedPlatforms };
}

/** `native` is the scene's form, if it is a native scene. */
export function assignPlatforms(project: Project, choice: PlatformChoice, native: NativeDefinition | undefined): Assignment {
  if (!native) {
    const asked = choice.all.filter(({ name }) => project.platforms.includes(name));
    const platforms = asked.filter(runsJavaScript);
    const leftOut = asked.filter((platform) => !platforms.includes(platform))
      .map(({ name }) => ({ platform: name, reason: 'it runs only native scenes', isNotForScene: true as const }));
    return { platforms, leftOut };
  }
  const platforms = choice.native.filter((platform) => targetFor(platform, native));
  const leftOut = choice.native.filter((platform) => !platforms.includes(platform)).map((platform) => ({
    platform: platform.name,
    reason: `the scene has no ${targetsOf(platform).join(' or ')} target`,
    remedy: 'Add one to native.targets, or leave the platform out.',
    isNotForScene: true as const,
  }));
  return { platforms, leftOut };
}

export function runsJavaScript(platform: Platform): boolean {
  return targetsOf(platform).includes('wasm32');
}

/** The build of a native scene that a platform runs, if the scene has one for it. */
export function targetFor(platform: Platform, { targets }: NativeDefinition): NativeTargetName | undefined {
  return targetsOf(platform).find((name) => targets[name]);
}

/** Throws a PlatformError that says why, if it could not be built. */
export function builtProgram(bundle: Bundle, target: NativeTargetName): BuiltProgram {
  const program = bundle.native?.programs[target];
  if (!program || 'reason' in program) throw new PlatformError(program?.reason ?? `${bundle.scene} has no ${target} build`, program?.remedy);
  return program;
}

function targetsOf({ targets = ['wasm32'] }: Platform): readonly NativeTargetName[] {
  return targets;
}
