import { isSameResult } from '../compare-results.ts';
import { isBetweenScriptPlatforms, type Experiment } from './experiment.ts';

/** A package may give Node other files than it gives a browser. This runs the browser's on Node. */
export const bundleExperiment: Experiment = {
  appliesTo(inquiry) {
    const {
      build: { artifacts },
      targets,
    } = inquiry.sides[0].scene;
    return (
      isBetweenScriptPlatforms(inquiry) &&
      targets.get(inquiry.sides[0].platform) === 'node' &&
      artifacts.get('node') !== artifacts.get('browser')
    );
  },
  async run({ lab, sides: [a, b], step }) {
    lab.announce("trying the browser's bundle on Node");
    const swapped = {
      ...a,
      scene: { ...a.scene, targets: new Map([[a.platform, 'browser' as const]]) },
    };
    if (!isSameResult(...(await lab.runBoth([swapped, b], { stopAtStep: step })))) {
      return { ruledOut: ['the files that only Node resolves: the difference stays without them'] };
    }
    const summary = 'a package gives Node other files than it gives a browser';
    const advice = 'Look at the "exports", "main" and "browser" keys of the scene\'s dependencies.';
    return {
      cause: {
        kind: 'bundle',
        summary,
        evidence: `With the browser's bundle, ${a.label} agrees with ${b.label}. ${advice}`,
      },
    };
  },
};
