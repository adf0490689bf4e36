import { findWidestGap } from '../../explain/revision/narrow.ts';

/** A commit is skipped if it does not build, or gives no result to compare. */
export type Outcome = 'same' | 'changed' | 'skipped';

/** In a row of commits that do not build, each costs a build and tells nothing. */
export const MOST_SKIPS = 64;

/** The indexes of two commits that gave the old result and another. None between them gave any. */
export interface Boundary {
  /** -1 stands for the commit before the first, which is known to be the same. */
  same: number;
  /** `count` if no commit is known to have changed. */
  changed: number;
}

/** A binary search of `count` commits. It starts with the last, which may not have changed at all. */
export async function searchLine(
  count: number,
  test: (index: number, left: number) => Promise<Outcome>,
): Promise<Boundary> {
  const boundary = { same: -1, changed: count };
  const skipped = new Set<number>();
  let next = count > 0 ? count - 1 : undefined;
  while (next !== undefined) {
    const outcome = await test(next, boundary.changed - boundary.same - 1);
    if (outcome === 'skipped') skipped.add(next);
    else boundary[outcome] = next;
    next =
      skipped.size < MOST_SKIPS
        ? findWidestGap(boundary.same, boundary.changed, skipped)
        : undefined;
  }
  return boundary;
}
