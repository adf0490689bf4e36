/** Whose result a mixture of the old and the new gives. One that does not build or run is `neither`. */
export type Likeness = 'old' | 'new' | 'neither';

/** Enough to bisect thousands of changes, with some mixtures that do not build. */
export const MOST_BUILDS = 32;

/**
 * Narrows `changes` to those that turn the old result into the new. The caller has seen that none
 * of them gives the old and all give the new. A single one is given only if two mixtures that
 * differ in it alone gave those two results.
 */
export async function narrow<Change>(
  changes: readonly Change[],
  tryWith: (applied: Change[]) => Promise<Likeness>,
): Promise<Change[]> {
  const known = new Map<string, Likeness>([
    ['', 'old'],
    [[...changes.keys()].join(), 'new'],
  ]);
  let builds = 0;
  const test = async (indices: number[]): Promise<Likeness> => {
    const key = indices.join();
    if (!known.has(key) && builds++ < MOST_BUILDS) known.set(key, await tryWith(pick(indices)));
    return known.get(key) ?? 'neither';
  };
  const pick = (indices: number[]): Change[] =>
    changes.filter((_, index) => indices.includes(index));

  let all = [...changes.keys()];
  for (;;) {
    const suspects = await search(all, test);
    // Half of a harmless rewrite can give the new result by chance. Then the rest does without it.
    const rest = all.filter((index) => !suspects.includes(index));
    if (suspects.length !== 1 || (await test(rest)) !== 'new') return pick(suspects);
    all = rest;
  }
}

async function search(
  all: number[],
  test: (indices: number[]) => Promise<Likeness>,
): Promise<number[]> {
  let [old, shown] = [0, all.length];
  const unusable = new Set<number>();
  // A long run of unusable mixtures must leave some builds for the single changes.
  while (unusable.size < MOST_BUILDS / 3) {
    const count = findWidestGap(old, shown, unusable);
    if (count === undefined) break;
    const likeness = await test(all.slice(0, count));
    if (likeness === 'old') old = count;
    else if (likeness === 'new') shown = count;
    else unusable.add(count);
  }
  const suspects = all.slice(old, shown);
  for (const index of suspects) {
    if ((await test([...all.slice(0, old), index])) === 'new') return [index];
    if ((await test(all.slice(0, shown).filter((other) => other !== index))) === 'old')
      return [index];
  }
  return suspects;
}

/** The middle of the longest stretch of counts that have not been tried. */
export function findWidestGap(low: number, high: number, tried: Set<number>): number | undefined {
  const ends = [...tried, high]
    .filter((count) => count > low && count <= high)
    .sort((a, b) => a - b);
  const [widest] = ends
    .map((end, index) => ({ end, width: end - (ends[index - 1] ?? low) }))
    .sort((a, b) => b.width - a.width);
  return widest && widest.width > 1 ? widest.end - Math.ceil(widest.width / 2) : undefined;
}
