import type { Cause, Cure, Pair } from './explanation.ts';

const KEEP_ORDER =
  'The snapshot changes their order. Keep the order, or have the sim walk them sorted.';

/** What a value looks like before and after a snapshot that altered it, and what to do about that. */
const ALTERATIONS: [fits: (values: Pair<string>, field: string) => boolean, advice: string][] = [
  [
    ([before, after]) => /^(-?Infinity|NaN)$/.test(before) && after === 'null',
    'JSON turns Infinity and NaN into null. Use a format that keeps them, or a finite number in their place.',
  ],
  [
    ([before, after]) => before === '-0' && after === '0',
    'JSON turns -0 into 0. Use a format that keeps the sign, or add 0 to the value wherever the sim stores it.',
  ],
  [
    ([before, after]) => Math.fround(Number(before)) === Number(after),
    'The snapshot narrows it to a float32. Save all 64 bits, or round it with Math.fround in the sim as well.',
  ],
  [
    ([before, after]) => after === JSON.stringify(before),
    'It comes back as text. Convert it in restore().',
  ],
  [(values) => values.every((list) => list.startsWith('[')) && hasSameItems(values), KEEP_ORDER],
  [
    (_, field) => field.includes(' instanceof '),
    'A snapshot keeps no classes. Build each instance again in restore().',
  ],
  [
    (values) => values.some((value) => value.startsWith('the same object as')),
    'Only sharing differs: one object comes back as two. Save an id in its place and look it up in restore(), or ignore the path.',
  ],
  [
    ([before]) => before.startsWith('the function at'),
    'A snapshot keeps no functions and no classes. Save a name for each, and look it up in restore().',
  ],
  [
    (_, field) => / [!=]==? /.test(field),
    'An object that two places shared comes back as two. Save a reference as an id, and look it up in restore().',
  ],
];

/** What JavaScript reads of an engine in WASM shows the loss, and is seldom what was lost. */
export const WASM_SNAPSHOT_CURE: Cure = {
  outcome: 'not tried',
  summary:
    "WASM's memory differs too. If the value comes from there, save with the engine's own snapshot, or copy that memory whole.",
};

/** What to change in `save()` or `restore()`, if tracing found what they lost. */
export function adviseOnSnapshot({ field, values, hook, isReordered }: Cause): string | undefined {
  if (hook === 'save') return 'Let save() only read the sim: work on a copy.';
  if (field === undefined || !values) return undefined;
  if (isReordered) return KEEP_ORDER;
  const [, advice] = ALTERATIONS.find(([fits]) => fits(values, field)) ?? [];
  return (
    advice ??
    `Save what \`${field}\` reads and bring it back exactly, in its order, or work it out anew in each step.`
  );
}

function hasSameItems([before, after]: Pair<string>): boolean {
  const sorted = (list: string): string => (JSON.parse(list) as unknown[]).toSorted().join();
  return sorted(before) === sorted(after);
}
