import { DUMP_FORMAT, findExcess } from '../contract/dump.ts';
import { StateEncoder } from '../probe/state/encoder.ts';
import { xxh64 } from '../probe/state/xxh64.ts';
import { shorten, show } from '../system/words.ts';
import { KeptStates } from './monitoring/kept-states.ts';
import { checkOptions, type MonitorOptions } from './monitoring/options.ts';
import { toAscii, writeDump } from './monitoring/write-dump.ts';
import { exactJson } from './recording/exact-json.ts';

export type { MonitorOptions };

export interface Monitor<Input = unknown> {
  /**
   * Call it after each step, with that step's input from every player. Gives the state's checksum,
   * as 16 hex digits. It throws, and records nothing, if the input or the state cannot be taken.
   */
  step(input: Input, state: unknown): string;
  /** What `step()` gave at an earlier step, from 1, to compare with a peer's that comes late. */
  checksumAt(step: number): string | undefined;
  /** The text that `samesim diff` reads. The game can go on afterwards. */
  dump(): string;
  /** What the checksums have left out, in words. */
  notices(): string[];
  /** The number of steps recorded. */
  readonly steps: number;
}

/** Gives a shipped game a checksum for each step, and keeps what explains a desync. */
export function createMonitor<Input = unknown>(options: MonitorOptions = {}): Monitor<Input> {
  checkOptions(options);
  const { seed, keep = 120, about } = options;
  const ignore = [...(options.ignore ?? [])];
  const encoder = new StateEncoder(ignore);
  const kept = new KeptStates(keep);
  const checksums: string[] = [];
  const inputs: string[] = [];
  const notices = (): string[] => (inputs.length > 0 ? encoder.notices().map(shorten) : []);
  return {
    step(input, state) {
      const step = inputs.length + 1;
      const json = inputJson(input, step);
      checkIsData(state, step);
      kept.begin();
      encoder.encode(state, kept.append, { findsHiddenFields: step === 1 });
      const checksum = xxh64(kept.end());
      checksums.push(checksum);
      // An input that is held for many steps is one string.
      const last = inputs.at(-1);
      inputs.push(last === json ? last : json);
      return checksum;
    },
    checksumAt: (step) => checksums[step - 1],
    dump: () =>
      writeDump(
        { format: DUMP_FORMAT, dump: 'samesim', seed, about, ignore, notices: notices() },
        checksums,
        inputs,
        kept.states,
      ),
    notices,
    get steps() {
      return inputs.length;
    },
  };
}

function inputJson(input: unknown, step: number): string {
  const json = toAscii(exactJson(input ?? null, step));
  const excess = findExcess(json);
  if (excess) throw new RangeError(`Cannot record step ${step}: the input ${excess}. Record less.`);
  return json;
}

/** Each of these would have one checksum, whatever the game did. */
function checkIsData(state: unknown, step: number): void {
  if (state !== undefined && typeof state !== 'function' && !(state instanceof Promise)) return;
  throw new TypeError(
    `Cannot record step ${step}: the state is ${show(state)}. Call step(input, state) with the sim's data.`,
  );
}
