import type { VariationName } from '../../contract/scene.ts';
import type { Experiment, ProvenCause } from './experiment.ts';

/**
 * A variation is itself an experiment, so it stands as the cause when nothing narrower is found.
 */
export const variationExperiment: Experiment = {
  appliesTo: ({ verdict }) => verdict === 'fragile',
  run: ({ varied }) =>
    Promise.resolve({ cause: varied && describeVariation(varied.variation, varied.label) }),
};

function describeVariation(variation: VariationName, label: string): ProvenCause {
  const cause = {
    kind: variation,
    name: variation,
    evidence: 'Every plain run agrees, and every run with this one change differs.',
  };
  return variation === 'rerun'
    ? {
        ...cause,
        hook: 'create',
        summary: 'state outside create() survives from the first run into the second',
      }
    : { ...cause, summary: `the variation ${variation} (${label})` };
}
