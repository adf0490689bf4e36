import { StateEncoder } from '../../probe/state/encoder.ts';
import type { Dump } from '../../project/dump.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { decodeState } from '../state/decode.ts';
import { compareKept } from './kept-states.ts';

export interface InputDifference {
  step: number;
  /** Such as `input.alice.fire`. */
  path: string;
  values: Pair<string>;
}

interface InputComparison {
  difference?: InputDifference;
  /** Before that, the first step at which equal inputs list their keys in another order. */
  reorderedStep?: number;
}

/** By value, since each peer may well write its own player first. */
export function compareInputs(dumps: Pair<Dump>, lastStep: number): InputComparison {
  const encoder = new StateEncoder();
  let reorderedStep: number | undefined;
  for (let step = 1; step <= lastStep; step++) {
    const texts = mapPair(dumps, ({ inputs }) => inputs[step - 1] ?? '');
    if (texts[0] === texts[1]) continue;
    const bytes = mapPair(texts, (text) => encode(encoder, { input: JSON.parse(text) as unknown }));
    if (bytes[0].equals(bytes[1])) {
      reorderedStep ??= step;
      continue;
    }
    const { path = 'input', values = texts } = compareKept(mapPair(bytes, decodeState)) ?? {};
    return { difference: { step, path, values }, reorderedStep };
  }
  return { reorderedStep };
}

function encode(encoder: StateEncoder, data: unknown): Buffer {
  const chunks: Uint8Array[] = [];
  encoder.encode(data, (chunk) => chunks.push(chunk.slice()));
  return Buffer.concat(chunks);
}
