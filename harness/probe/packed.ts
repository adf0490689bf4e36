import type { PackedOptions } from '../contract/scene.ts';
import { show } from '../system/words.ts';
import { SLOTS } from './layouts.ts';
import { isDetached } from './state/kinds.ts';

const OPTION_KEYS = ['ids', 'count', 'stride'];

/** Checks the arguments of `out.addPacked`, and says how many entities they hold. */
export function measurePacked(
  values: unknown,
  options: PackedOptions,
  refuse: (reason: string) => never,
): { count: number; stride: number } {
  if (!(
    values instanceof Float32Array ||
    values instanceof Float64Array ||
    values instanceof BigInt64Array
  )) {
    return refuse(
      `addPacked() got ${show(values)}. Pass a Float32Array, Float64Array or BigInt64Array.`,
    );
  }
  if (
    typeof options !== 'object' ||
    options === null ||
    Object.keys(options).some((key) => !OPTION_KEYS.includes(key))
  ) {
    refuse('addPacked() takes { ids, count, stride } as its second argument, and nothing else.');
  }
  if (values.length === 0 && isDetached(values.buffer)) {
    refuse(
      'addPacked() got a view of WASM memory that has since grown, which empties the view. Make a new one in each transforms().',
    );
  }
  const { stride = SLOTS, ids } = options;
  if (!Number.isInteger(stride) || stride < SLOTS)
    refuse(`addPacked() got the stride ${show(stride)}. Use a whole number, 7 or more.`);
  const { count = values.length / stride } = options;
  if (
    !Number.isInteger(count) ||
    count < 0 ||
    (count > 0 && (count - 1) * stride + SLOTS > values.length)
  ) {
    refuse(
      `addPacked() cannot read ${show(count)} entities of ${stride} values from an array of ${values.length}. Check count and stride.`,
    );
  }
  if (ids && !(ids.length >= count))
    refuse(`addPacked() got ${ids.length} ids for ${count} entities. Pass one id for each.`);
  return { count, stride };
}
