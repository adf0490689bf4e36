/**
 * Finds a count from 1 to `most` at which `shows` holds and one below which it does not.
 * The caller has seen that it holds at `most` and not at 0.
 */
export async function bisect(
  most: number,
  shows: (count: number) => Promise<boolean>,
): Promise<number> {
  let [hidden, shown] = [0, most];
  while (shown - hidden > 1) {
    const middle = Math.floor((hidden + shown) / 2);
    if (await shows(middle)) shown = middle;
    else hidden = middle;
  }
  return shown;
}
