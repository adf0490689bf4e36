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
    if (
      ![...sides[0].scene.build.artifacts.values()].some((artifact) => hasInCode(artifact, POWER))
    )
      return { ruledOut: ['the ** operator: not used'] };
    return findCall(
      {
        ...inquiry,
        sides: await lab.rebuild(sides, { powerFunction: `globalThis.${POWER_GLOBAL}` }),
      },
      ['math'],
      'the ** operator',
    );
  },
};
