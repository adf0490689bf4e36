import type { Capability } from '../../platforms/platform.ts';
import type { Conditions, Feature } from '../probe/protocol.ts';

/** Changes one thing that must not matter. Gives the runs to make; the probe's `conditions/` carries them out. */
export type Variation = (seed: number) => VariationCase[];

export interface VariationCase {
  /** Unique within the variation, such as `144 fps`. */
  label: string;
  conditions: Conditions;
  /** It runs on the first platform that has this, and otherwise on the desktop. */
  capability?: Capability;
  /** Why it cannot apply to a scene with these features, if it cannot. */
  obstacle?: (features: readonly Feature[]) => string | undefined;
}

export function needsHooks(...hooks: Feature[]): VariationCase['obstacle'] {
  return (features) => {
    const missing = hooks.find((hook) => !features.includes(hook));
    return missing && `the scene has no ${missing}() hook`;
  };
}
