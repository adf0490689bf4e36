import type { Experiment } from './experiment.ts';

const IN_ONE_PROGRAM =
  'clocks, randomness, addresses, uninitialised memory and threads, which explain cannot pin inside a native program';

const BETWEEN_BUILDS =
  'libm, fast-math, prebuilt libraries, the widths of long and size_t, and the order of containers and of arguments. See docs/floating-point.md';

/** Names the suspects in a native program that no experiment reaches. */
export const programLimitsExperiment: Experiment = {
  appliesTo: ({ verdict, isScript }) => !isScript && verdict !== 'fragile',
  run: ({ verdict }) =>
    Promise.resolve({ notTested: [verdict === 'flaky' ? IN_ONE_PROGRAM : BETWEEN_BUILDS] }),
};
