import { hasInCode } from '../../build/module-artifact.ts';
import { POWER_GLOBAL } from '../../probe/taps/functions.ts';
import { findCall } from './calls.ts';
import { isBetweenScriptPlatforms, type Experiment } from './experiment.ts';

/** Minified code has no spaces around it. The ends of a comment do not count. */
const POWER = /(?<![/*])\*\*(?![/*])/;

/** An operator cannot be tapped, so this builds the scene with a call in place of each `**`. */
export const powerExperiment: Experiment = {
  appliesTo: isBetweenScriptPlatforms,
  async run(inquiry) {
    const { lab, sides } = inquiry;
    const artifacts = [...sides[0].scene.build.artifacts.values()];
    if (!artifacts.some((artifact) => hasInCode(artifact, POWER)))
      return { ruledOut: ['the ** operator: not used'] };
    const rebuilt = await lab.rebuild(sides, { powerFunction: `globalThis.${POWER_GLOBAL}` });
    return findCall({ ...inquiry, sides: rebuilt }, ['math'], 'the ** operator');
  },
};
