import type { SceneDefinition } from '../../contract/definition.ts';
import type { VariationName } from '../../contract/scene.ts';
import { alias } from './alias.ts';
import { capture } from './capture.ts';
import { clock } from './clock.ts';
import { cores } from './cores.ts';
import { halfRate } from './half-rate.ts';
import { heap } from './heap.ts';
import { jit } from './jit.ts';
import { jobs } from './jobs.ts';
import { locale } from './locale.ts';
import { math } from './math.ts';
import { minify } from './minify.ts';
import { noise } from './noise.ts';
import { listProgramCases } from './program.ts';
import { render } from './render.ts';
import { rerun } from './rerun.ts';
import { restore } from './restore.ts';
import { sound } from './sound.ts';
import { timers } from './timers.ts';
import type { Variation, VariationCase } from './variation.ts';

const VARIATIONS: Record<VariationName, Variation> = {
  render,
  'half-rate': halfRate,
  sound,
  capture,
  noise,
  jobs,
  restore,
  rerun,
  clock,
  locale,
  jit,
  math,
  timers,
  minify,
  cores,
  alias,
  heap,
};

export interface Varied extends VariationCase {
  variation: VariationName;
}

export function listCases(
  variations: readonly VariationName[],
  seed: number,
  definition?: SceneDefinition,
): Varied[] {
  const native = definition?.native;
  return variations.flatMap((variation) => {
    const cases = native ? listProgramCases(variation, seed, native) : VARIATIONS[variation](seed);
    return cases.map((item) => ({ ...item, variation }));
  });
}
