export type NonEmpty<Item> = [Item, ...Item[]];

/** Groups in order of first appearance. */
export function groupBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): NonEmpty<Item>[] {
  const groups = new Map<string, NonEmpty<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function unique<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}

/**
 * Like Promise.all, but it lets the others finish first, so that nothing is still at work when
 * clean-up begins.
 */
export async function settleAll<Result>(pending: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}
