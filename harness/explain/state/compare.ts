// Both states are encoded breadth first, so up to their first difference the objects pair up by
// number, and that difference is one of the nearest to the root.
import { KIND } from '../../probe/state/format.ts';
import type { Step } from '../../probe/state/path.ts';
import { compareValues } from '../compare-values.ts';
import { mapPair, type Pair, type PathDifference } from '../explanation.ts';
import {
  DecodedObject,
  decodeState,
  Mark,
  pathOf,
  type DecodedState,
  type Value,
} from './decode.ts';
import { describeAt, describeTexts } from './describe.ts';
import { ABSENT, elementSize, itemCount, lengthOf, memberAt, sizeName } from './members.ts';
import { drawTree } from './tree.ts';

interface Mismatch {
  /** The objects that hold the two values. Absent at the root. */
  holders?: Pair<DecodedObject>;
  step?: Step;
  /** The position among the holders' members. */
  index: number;
  values: Pair<Value>;
  isReordered?: boolean;
}

type Found = Omit<Mismatch, 'holders'>;

/** Gives undefined if two encoded states are the same as far as their bytes go. */
export function findPathDifference(encoded: Pair<Buffer>): PathDifference | undefined {
  if (encoded[0].equals(encoded[1])) return undefined;
  return compareDecoded(mapPair(encoded, decodeState));
}

export function compareDecoded([a, b]: Pair<DecodedState>): PathDifference | undefined {
  const pairOf = (object: DecodedObject | undefined): Pair<DecodedObject> | undefined => {
    const twin = object && b.objects[object.number];
    return twin && [object, twin];
  };
  const report = (mismatch: Mismatch): PathDifference => describeMismatch(mismatch, pairOf);
  if (!isSame(a.root, b.root)) return report({ index: 0, values: [a.root, b.root] });
  for (const object of a.objects) {
    const pair = pairOf(object);
    if (!pair?.[0].kind || !pair[1].kind) break;
    if (pair[0].kind !== pair[1].kind || pair[0].buffer?.type !== pair[1].buffer?.type)
      return report({ holders: pairOf(object.parent), step: object.step, index: -1, values: pair });
    const found = compareKeys(pair) ?? compareLengths(pair) ?? compareItems(pair);
    const mismatch = found ?? compareFields(pair);
    if (mismatch) return report({ holders: pair, ...mismatch });
  }
  return undefined;
}

function describeMismatch(
  { holders, step, index, values, isReordered }: Mismatch,
  pairOf: (object: DecodedObject | undefined) => Pair<DecodedObject> | undefined,
): PathDifference {
  const [x, y] = values;
  const isNumeric = (value: Value) => typeof value === 'number' || typeof value === 'bigint';
  const texts =
    typeof x === 'string' && typeof y === 'string'
      ? describeTexts([x, y])
      : mapPair(values, (value, side) => describeAt(value, holders?.[side], step));
  // The distance between two counts or ids is of no interest.
  const isFractional = values.some(
    (value) => Object.is(value, -0) || (typeof value === 'number' && value % 1 !== 0),
  );
  const isMeasurable = isFractional && values.every((value) => Number.isFinite(value));
  const isFloat32 = holders?.[0].buffer?.type === 'Float32Array';
  return {
    path: pathOf(holders?.[0], step),
    values: texts,
    ...(isMeasurable && isNumeric(x) && isNumeric(y) && compareValues([x, y], isFloat32)),
    ...(isReordered && { isReordered }),
    tree: drawTree({ holders, step, index, texts }, pairOf),
  };
}

function isSame(a: Value, b: Value): boolean {
  if (a instanceof DecodedObject) return b instanceof DecodedObject && a.number === b.number;
  if (a instanceof Mark) return b instanceof Mark && a.text === b.text;
  return Object.is(a, b);
}

function firstMismatch(a: readonly Value[], b: readonly Value[]): number | undefined {
  const index = a.findIndex((value, at) => at < b.length && !isSame(value, b[at]));
  return index === -1 ? undefined : index;
}

/** A Map's keys, or a Set's members: one that a side lacks, or else their order. */
function compareKeys(pair: Pair<DecodedObject>): Found | undefined {
  const isMap = pair[0].kind === KIND.map;
  if (!isMap && pair[0].kind !== KIND.set) return undefined;
  const keys = mapPair(pair, (object) => (isMap ? object.keys : object.items));
  const index = firstMismatch(...keys);
  if (index === undefined && keys[0].length === keys[1].length) return undefined;
  const isWhole = pair.every((object) => object.items.length === object.size);
  const arePrimitive = isWhole && keys.flat().every((key) => Object(key) !== key);
  if (arePrimitive) {
    const sets = mapPair(keys, (side) => new Set(side));
    for (const side of [0, 1] as const) {
      const lone = keys[side].findIndex((key) => !sets[side === 0 ? 1 : 0].has(key));
      if (lone === -1) continue;
      const key = keys[side][lone];
      const values = mapPair(pair, (object, at) =>
        isMap ? (at === side ? object.items[lone] : ABSENT) : at === side,
      );
      return { step: isMap ? { get: key } : { has: key }, index: lone, values };
    }
  }
  if (index === undefined) return undefined;
  const step: Step = { spread: isMap ? '.keys()' : '', index };
  const values = mapPair(keys, (side) => side[index]);
  // An earlier value that differs may have moved the numbers of later objects.
  const isFirst = arePrimitive || index <= (firstMismatch(pair[0].items, pair[1].items) ?? index);
  return isFirst ? { step, index, values, isReordered: arePrimitive } : undefined;
}

function compareLengths(pair: Pair<DecodedObject>): Found | undefined {
  const part = sizeName(pair[0]);
  if (part === undefined || pair[0].size === pair[1].size) return undefined;
  const values = mapPair(pair, lengthOf);
  return { step: { part }, index: Math.min(...values), values };
}

function compareItems([a, b]: Pair<DecodedObject>): Found | undefined {
  const index = a.buffer ? firstDifferentElement(a, b) : firstMismatch(a.items, b.items);
  if (index === undefined) return undefined;
  const [ours, theirs] = [memberAt(a, index), memberAt(b, index)];
  return ours && theirs && { step: ours.step, index, values: [ours.value, theirs.value] };
}

function firstDifferentElement(a: DecodedObject, b: DecodedObject): number | undefined {
  const at = a.buffer?.bytes.findIndex((byte, index) => byte !== b.buffer?.bytes[index]) ?? -1;
  return at === -1 ? undefined : Math.floor(at / elementSize(a));
}

function compareFields(pair: Pair<DecodedObject>): Found | undefined {
  const fields = mapPair(pair, (object) => new Map(object.fields));
  const keys = [...new Set([...fields[0].keys(), ...fields[1].keys()])].sort();
  const valuesOf = (key: string): Pair<Value> =>
    mapPair(fields, (side) => (side.has(key) ? side.get(key) : ABSENT));
  const index = keys.findIndex((key) => !isSame(...valuesOf(key)));
  const step = keys[index];
  if (step === undefined) return undefined;
  return { step, index: itemCount(pair[0]) + index, values: valuesOf(step) };
}
