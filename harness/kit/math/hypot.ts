// 2 to the powers 600 and -600. Scaling by a power of two is exact, so whole results such as
// hypot(20, 21) stay whole.
const SCALE_UP = 4.149515568880993e180;
const SCALE_DOWN = 1 / SCALE_UP;

/** Math.hypot, for any number of arguments. */
export function hypot(...values: number[]): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++) {
    const size = Math.abs(values[index] as number);
    values[index] = size;
    if (size > largest) largest = size;
  }
  if (largest === Infinity) return Infinity;

  const scale = largest > 1e140 ? SCALE_DOWN : largest < 1e-140 ? SCALE_UP : 1;
  // Kahan's sum keeps the error from growing with the number of arguments.
  let sum = 0;
  let excess = 0;
  for (const size of values) {
    const term = size * scale * (size * scale) - excess;
    const next = sum + term;
    excess = next - sum - term;
    sum = next;
  }
  return Number.isNaN(sum) ? NaN : Math.sqrt(sum) / scale;
}
