import type { Experiment } from '../experiment.ts';
import { settingExperiment } from './setting.ts';
import { stackExperiment } from './stack.ts';
import { clocks, coreCount, freshMemory, heapOrder, randomness, threadOrder } from './suspects.ts';
import { dataRaceExperiment, layoutExperiment } from './vanishing.ts';

/** What a native program takes from its machine. Unwritten variables often hold addresses, so they come before those. */
export const MACHINE_EXPERIMENTS: Experiment[] = [
  settingExperiment(freshMemory),
  settingExperiment(randomness),
  settingExperiment(clocks),
  settingExperiment(coreCount),
  stackExperiment,
  settingExperiment(heapOrder),
  settingExperiment(threadOrder),
  dataRaceExperiment,
  layoutExperiment,
];
