import { bundleExperiment } from './bundle.ts';
import { localeExperiment, mathExperiment, sortExperiment } from './calls.ts';
import { disturbanceExperiment } from './disturbance.ts';
import { drawExperiment } from './draws.ts';
import type { Experiment } from './experiment.ts';
import { fmaExperiment } from './fma.ts';
import { powerExperiment } from './power.ts';
import { programLimitsExperiment } from './program-limits.ts';
import { MACHINE_EXPERIMENTS } from './program/index.ts';
import { raceExperiment } from './race.ts';
import { variationExperiment } from './variation.ts';

/** The first that proves a cause ends the search. */
export const EXPERIMENTS: Experiment[] = [
  drawExperiment,
  raceExperiment,
  mathExperiment,
  powerExperiment,
  localeExperiment,
  sortExperiment,
  bundleExperiment,
  fmaExperiment,
  ...MACHINE_EXPERIMENTS,
  programLimitsExperiment,
  disturbanceExperiment,
  variationExperiment,
];
