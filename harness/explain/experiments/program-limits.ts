import type { Experiment } from './experiment.ts';
import { canPin } from './program/pins.ts';

const IN_ONE_PROGRAM =
  'process ids, files, the network, and clocks and randomness that are read without the C library';

const BETWEEN_BUILDS =
  'prebuilt libraries, the widths of long and size_t, and the order of containers. See docs/reference/traps.md#floating-point-in-native-code';

/** Names the suspects in a native program that no experiment reaches. */
export const programLimitsExperiment: Experiment = {
  appliesTo: ({ verdict, isScript }) => !isScript && verdict !== 'fragile',
  run({ verdict, sides }) {
    const unpinned = sides.find((side) => !canPin(side));
    const ofMachine = unpinned
      ? `clocks, randomness, addresses, uninitialised memory and threads on ${unpinned.platform}: explain pins them only on native`
      : [];
    const own = verdict === 'flaky' ? IN_ONE_PROGRAM : BETWEEN_BUILDS;
    return Promise.resolve({ notTested: [own, ofMachine].flat() });
  },
};
