import { bundleExperiment } from './bundle.ts';
import { localeExperiment, mathExperiment, sortExperiment } from './calls.ts';
import { compilerExperiment } from './compiler.ts';
import { disturbanceExperiment } from './disturbance.ts';
import { drawExperiment } from './draws.ts';
import type { Experiment } from './experiment.ts';
import { fmaExperiment } from './fma.ts';
import { libmExperiment } from './libm.ts';
import { powerExperiment } from './power.ts';
import { programLimitsExperiment } from './program-limits.ts';
import { MACHINE_EXPERIMENTS } from './program/index.ts';
import { raceExperiment } from './race.ts';
import { standardLibraryExperiment } from './standard-library.ts';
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
  libmExperiment,
  standardLibraryExperiment,
  ...MACHINE_EXPERIMENTS,
  // Two compilers also differ in what an uninitialised read gives, so this comes after those.
  compilerExperiment,
  programLimitsExperiment,
  disturbanceExperiment,
  variationExperiment,
];
