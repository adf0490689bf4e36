import type { StoredReading } from '../contract/stamp.ts';
import { show } from '../system/words.ts';
import { mapPair, type Pair, type StateDifference } from './explanation.ts';

type Numeric = number | bigint;

/** Two values as people and as bits, and how far apart they lie. */
export function compareValues(
  values: Pair<Numeric>,
  isFloat32: boolean,
): Pick<StateDifference, 'values' | 'bits' | 'ulps' | 'signedZero'> {
  const width = isFloat32 ? 32 : 64;
  const [a, b] = mapPair(values, (value) => {
    const bits = bitsOf(value, isFloat32);
    // Floats in this order are counted as integers are, with both zeros at 0.
    const magnitude = BigInt.asUintN(width - 1, bits);
    const rank = typeof value === 'bigint' ? value : bits === magnitude ? magnitude : -magnitude;
    return { text: show(value), hex: bits.toString(16).padStart(width / 4, '0'), rank };
  });
  const shown: Pick<StateDifference, 'values' | 'bits'> = {
    values: [a.text, b.text],
    bits: [a.hex, b.hex],
  };
  if (typeof values[0] !== typeof values[1]) return shown;
  const ulps = Math.abs(Number(a.rank - b.rank));
  return ulps === 0 ? { ...shown, ulps, signedZero: true } : { ...shown, ulps };
}

export function parseReading(reading: StoredReading): Numeric {
  return typeof reading === 'string' && reading.endsWith('n')
    ? BigInt(reading.slice(0, -1))
    : Number(reading);
}

function bitsOf(value: Numeric, isFloat32: boolean): bigint {
  if (typeof value === 'bigint') return BigInt.asUintN(64, value);
  const view = new DataView(new ArrayBuffer(8));
  if (isFloat32) view.setFloat32(4, value);
  else view.setFloat64(0, value);
  return view.getBigUint64(0);
}
