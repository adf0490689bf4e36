import { UsageError } from '../../contract/errors.ts';
import { xxh64 } from '../../probe/state/xxh64.ts';
import { ASK_AGAIN, type Dump } from '../../project/dump.ts';
import { shorten } from '../../system/words.ts';
import { mapPair, type Pair, type PathDifference } from '../explanation.ts';
import { compareDecoded } from '../state/compare.ts';
import { decodeState, MalformedState, type DecodedState } from '../state/decode.ts';

/** One past the last step if it keeps none. */
export function firstKeptStep({ checksums, states }: Dump): number {
  return checksums.length - states.length + 1;
}

/** Gives undefined if the dump does not keep that step. Throws if what it keeps is damaged. */
export function keptState(dump: Dump, step: number): DecodedState | undefined {
  const base64 = dump.states[step - firstKeptStep(dump)];
  if (base64 === undefined) return undefined;
  const bytes = Buffer.from(base64, 'base64');
  try {
    if (xxh64(bytes) !== dump.checksums[step - 1])
      throw new MalformedState("it does not have that step's checksum");
    const state = decodeState(bytes);
    if (!state.isWhole) throw new MalformedState('its bytes do not end where it does');
    return state;
  } catch (error) {
    if (!(error instanceof MalformedState)) throw error;
    throw new UsageError(
      `${dump.file}: the state of step ${step} is damaged: ${error.message}. ${ASK_AGAIN}`,
    );
  }
}

/** Where two states differ. A stranger's key or symbol may be megabytes long, and is cut. */
export function compareKept([a, b]: Pair<DecodedState | undefined>): PathDifference | undefined {
  const found = a && b && compareDecoded([a, b]);
  return (
    found && {
      ...found,
      path: shorten(found.path),
      values: mapPair(found.values, shorten),
      tree: found.tree.map((line) => ({
        ...line,
        label: shorten(line.label),
        values: mapPair(line.values, shorten),
      })),
    }
  );
}
