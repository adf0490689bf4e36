import type { BuildOptions } from '../../build/builder.ts';
import type { Capability } from '../../contract/platform.ts';
import type { Conditions, Feature } from '../../contract/run.ts';

/** Changes one thing that must not matter. Gives the runs to make; the probe's `conditions/` carries them out. */
export type Variation = (seed: number) => VariationCase[];

export interface VariationCase {
  /** Unique within the variation, such as `144 fps`. */
  label: string;
  conditions: Conditions;
  /** It runs on a build of its own. */
  build?: BuildOptions;
  /** It runs on the first platform that has this, and otherwise on the desktop. */
  capability?: Capability;
  /** Why it cannot apply to a scene with these features, if it cannot. */
  obstacle?: (features: readonly Feature[]) => string | undefined;
}

const LACKS: Partial<Record<Feature, string>> = {
  job: 'the scene never calls job()',
};

/** For a variation that acts through these hooks. A scene without them would pass it untouched. */
export function needsHooks(...hooks: Feature[]): NonNullable<VariationCase['obstacle']> {
  return (features) => {
    const missing = hooks.find((feature) => !features.includes(feature));
    return missing && (LACKS[missing] ?? `the scene has no ${missing}() hook`);
  };
}

/** For a variation that decides when frames come. */
export function needsOwnFrames(features: readonly Feature[]): string | undefined {
  return features.includes('virtualTime')
    ? "under virtual time the scene's calls of advance() decide when frames come"
    : needsHooks('render')(features);
}
