import type { RunResult } from '../../contract/run.ts';
import type { VariationName } from '../../contract/scene.ts';
import { MANY_CORES } from '../../session/variations/cores.ts';
import { firstDifference } from '../compare-results.ts';
import type { Experiment, ProvenCause } from './experiment.ts';

/**
 * A variation is itself an experiment, so it stands as the cause when nothing narrower is found.
 */
export const variationExperiment: Experiment = {
  appliesTo: ({ verdict }) => verdict === 'fragile',
  async run({ lab, sides: [, b], step, varied, isScript }) {
    if (!varied) return {};
    const cause = describeVariation(varied.variation, varied.label);
    if (varied.variation !== 'cores' || !isScript) return { cause };
    // On Node 20 the variation also brings a `navigator`, which both of these runs have.
    const runWith = (cores: number): Promise<RunResult> =>
      lab.run({ ...b, conditions: { ...b.conditions, cores } }, { stopAtStep: step });
    const [one, many] = await Promise.all([runWith(1), runWith(MANY_CORES)]);
    const summary =
      firstDifference(one, many) === undefined
        ? 'the result depends on the number of cores, or on whether there is a navigator'
        : 'the result depends on the number of cores';
    return { cause: { ...cause, summary } };
  },
};

function describeVariation(variation: VariationName, label: string): ProvenCause {
  const cause = {
    kind: variation,
    name: variation,
    evidence: 'Every plain run agrees, and every run with this one change differs.',
  };
  if (variation === 'minify')
    return { ...cause, summary: 'the result depends on whether the code is minified' };
  return variation === 'rerun'
    ? {
        ...cause,
        hook: 'create',
        summary: 'state outside create() survives from the first run into the second',
      }
    : { ...cause, summary: `the variation ${variation} (${label})` };
}
