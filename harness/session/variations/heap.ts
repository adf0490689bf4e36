import type { Variation } from './variation.ts';

/** They differ in every bit, and make modest numbers as floats and as doubles. */
export const FILLS = [0x3f, 0xc0] as const;

export const heap: Variation = (seed) =>
  (['falling', 'rising'] as const).map((order, index) => {
    const fill = FILLS[index] ?? 0;
    return {
      label: `filled with 0x${fill.toString(16)}, ${order} addresses`,
      conditions: { heap: { fill, order, fillsStack: true }, seed },
      obstacle: () => 'it applies only to native programs',
    };
  });
