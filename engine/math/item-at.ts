/** The item at an index that must be in the list. A wrong one throws here, before `undefined` can reach a thing's state. */
export function itemAt<Item>(list: readonly Item[], index: number | bigint): Item {
  const item = list[Number(index)];
  if (item === undefined) throw new RangeError(`A list of ${list.length} has no item ${index}.`);
  return item;
}
