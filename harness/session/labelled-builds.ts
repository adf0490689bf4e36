// Which labelled builds, such as `native:clang`, a check asks for.
import { withoutLabel } from '../contract/platform.ts';
import { isAmong } from '../judge/runs.ts';
import type { Choices } from '../project/project.ts';
import { NO_SUCH_BUILD, type Matching } from './match-platforms.ts';

export interface BuildChoices extends Pick<Choices, 'namedPlatforms'> {
  /** False for `sanity`. */
  runsOwnVariations: boolean;
  /** From `--drop-platform`. */
  droppedPlatforms?: readonly string[];
}

/** A platform runs all of its builds, unless the call names some. `sanity` runs only what it names. */
export function addsBuild(
  { namedPlatforms, runsOwnVariations, droppedPlatforms = [] }: BuildChoices,
  name: string,
): boolean {
  const platform = withoutLabel(name);
  if (isAmong(name, droppedPlatforms)) return false;
  if (namedPlatforms.some((named) => named.startsWith(`${platform}:`))) return false;
  return runsOwnVariations || namedPlatforms.includes(platform);
}

/** The builds in a baseline's list that this check would have run, if the scene still had them. */
export function listGoneBuilds(
  { targets, leftOut }: Matching,
  listed: readonly string[],
  choices: BuildChoices,
): Matching['leftOut'] {
  const asked = [...targets.keys(), ...leftOut.map(({ platform }) => platform)];
  return listed
    .filter((name) => !asked.includes(name) && isAmong(name, asked) && addsBuild(choices, name))
    .map((name) => ({
      platform: name,
      reason: `the baseline lists it, and ${NO_SUCH_BUILD}`,
      remedy: `Put it back in native.targets, or give it up with rebaseline --drop-platform ${name}.`,
      isNotForScene: true,
    }));
}
