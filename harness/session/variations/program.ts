// The variations that a native program gets in the place of JavaScript's.
import type { NativeDefinition } from '../../contract/definition.ts';
import type { VariationName } from '../../contract/scene.ts';
import { clock } from './clock.ts';
import { cores } from './cores.ts';
import { heap } from './heap.ts';
import { jit } from './jit.ts';
import { locale } from './locale.ts';
import type { Variation, VariationCase } from './variation.ts';

/**
 * A frame's budget runs out at once, and a watchdog of a second does not. A high rate would set that
 * off whenever the machine is busy.
 */
const FAST_CLOCK = { rate: 1, tickMs: 100 };

const programClock: Variation = (seed) =>
  clock(seed).map(({ label, conditions: { clock: own } }) => ({
    label,
    conditions: { clock: own && own.rate > 1 ? { ...own, ...FAST_CLOCK } : own, seed },
  }));

/** The native platform carries these out, and says so if it cannot. */
function fromOutside(variation: Variation): Variation {
  return (seed) => variation(seed).map(({ label, conditions }) => ({ label, conditions }));
}

const BUILT_IN: Partial<Record<VariationName, Variation>> = {
  heap: fromOutside(heap),
  cores,
  locale: fromOutside(locale),
  clock: programClock,
  jit,
};

export function listProgramCases(
  name: VariationName,
  seed: number,
  { variations }: NativeDefinition,
): VariationCase[] {
  const options = variations?.[name];
  if (options) return [{ label: "the scene's own", conditions: { options, seed } }];
  const obstacle = (): string => 'a program does it only if native.variations says how';
  return BUILT_IN[name]?.(seed) ?? [{ label: "the scene's own", conditions: { seed }, obstacle }];
}
