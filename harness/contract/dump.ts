// A desync dump, which `samesim/monitor` writes and `diff` reads.
// docs/reference/monitor.md specifies it.
import { DUMP_LIMITS } from './limits.ts';

export const DUMP_FORMAT = 1;

/** The first line. A line for each step follows, and then one for each kept state. */
export interface DumpHeader {
  format: number;
  dump: 'samesim';
  seed?: number | string;
  about?: string;
  ignore: string[];
  /** What the checksums leave out, in words. */
  notices: string[];
  steps: number;
  /** They are those of the last steps. */
  states: number;
}

/** How a line's JSON passes the limits, if it does. It is asked before the JSON is parsed. */
export function findExcess(json: string): string | undefined {
  if (json.length > DUMP_LIMITS.lineLength)
    return `has ${json.length} characters as JSON, and the limit is ${DUMP_LIMITS.lineLength}`;
  let [depth, isInText] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '\\') at++;
    else if (character === '"') isInText = !isInText;
    else if (isInText) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > DUMP_LIMITS.depth)
      return `is nested past the limit of ${DUMP_LIMITS.depth} levels`;
  }
  return undefined;
}
