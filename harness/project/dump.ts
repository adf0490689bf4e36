// Reads a desync dump. It comes from a stranger, so each line is measured before it is parsed.
import { readFile, stat } from 'node:fs/promises';
import * as z from 'zod/mini';
import { DUMP_FORMAT, findExcess, type DumpHeader } from '../contract/dump.ts';
import { UsageError } from '../contract/errors.ts';
import { DUMP_LIMITS } from '../contract/limits.ts';
import { checkFormat, parseWith } from '../system/json-file.ts';
import { readTextFile } from '../system/text-file.ts';
import { formatCount, formatMebibytes } from '../system/words.ts';

export interface Dump extends Pick<DumpHeader, 'seed' | 'about' | 'ignore' | 'notices'> {
  /** As the caller named it. */
  file: string;
  /** From step 1, as is `inputs`. */
  checksums: string[];
  /** Each as JSON. */
  inputs: string[];
  /** Those of the last steps, in base64. */
  states: string[];
}

export const ASK_AGAIN = 'Ask for the file again, as monitor.dump() wrote it.';

const STEP_LINE = /^\["([0-9a-f]{16})",(.+)\]$/s;
const LONGEST_STATE_LINE = Math.ceil(DUMP_LIMITS.stateBytes / 3) * 4 + '""'.length;

const count = (most: number) => z.int().check(z.gte(0), z.lte(most));
const headerSchema = z.object({
  seed: z.optional(z.union([z.number(), z.string()])),
  about: z.optional(z.string()),
  ignore: z.array(z.string()),
  notices: z.array(z.string()),
  steps: count(DUMP_LIMITS.steps),
  states: count(DUMP_LIMITS.states),
});

export async function readDump(path: string, file: string): Promise<Dump> {
  const text = await readRecording(path, file);
  if (text === undefined)
    throw new UsageError(`The dump ${file} does not exist. Give a path from the current folder.`);
  return parseDump(text, file);
}

/** The text of a dump or a replay, or undefined if there is no such file. */
export async function readRecording(path: string, label: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  // A link in a player's archive may lead to a device, which has no size and no end.
  if (stats && !stats.isFile() && !stats.isDirectory())
    throw new UsageError(`${label} is a device, a pipe or a socket. Name a file.`);
  if (stats && stats.size > DUMP_LIMITS.bytes) {
    throw new UsageError(
      `${label} has ${formatMebibytes(stats.size)}, and the limit is ${formatMebibytes(DUMP_LIMITS.bytes)}. Record less.`,
    );
  }
  // A file of nothing but line ends is slow to decode, and its lines would fill the memory.
  if (stats && stats.size > DUMP_LIMITS.lines && (await hasTooManyLines(path))) {
    throw new UsageError(
      `${label} has more lines than the limit of ${formatCount(DUMP_LIMITS.lines)}. Record less.`,
    );
  }
  return readTextFile(path, label);
}

/** Tells a dump from a replay, whose first line has only its format. */
export function isDump(text: string): boolean {
  return /^\s*\{[^\n]*?"dump"\s*:\s*"samesim"/.test(text.slice(0, DUMP_LIMITS.lineLength));
}

export function parseDump(text: string, file: string): Dump {
  if (!isDump(text)) {
    const problem = text.trim() === '' ? 'is empty' : 'is no dump';
    throw new UsageError(
      `${file} ${problem}. A dump is the text that monitor.dump() gives, and starts with {"format":${DUMP_FORMAT},"dump":"samesim".`,
    );
  }
  const lines = new Lines(text.trim(), file);
  const first = lines.parse(lines.next('its first line'), 'the header');
  checkFormat(first, file, DUMP_FORMAT, ASK_AGAIN);
  const { steps, states, ...header } = parseWith(headerSchema, first, `${file}, line 1`, ASK_AGAIN);
  if (states > steps) throw lines.refusal('it keeps more states than it has steps');

  const dump: Dump = { file, ...header, checksums: [], inputs: [], states: [] };
  for (let step = 1; step <= steps; step++) {
    const [, checksum, input] = STEP_LINE.exec(lines.next(`step ${step} of ${steps}`)) ?? [];
    if (checksum === undefined || input === undefined)
      throw lines.refusal(`this is not the checksum and the input of step ${step}`);
    if (input !== dump.inputs.at(-1)) lines.parse(input, `the input of step ${step}`);
    dump.checksums.push(checksum);
    dump.inputs.push(input);
  }
  for (let step = steps - states + 1; step <= steps; step++) {
    const what = `the state of step ${step}`;
    const line = lines.next(what);
    if (line.length > LONGEST_STATE_LINE)
      throw lines.refusal(`${what} passes the limit of ${formatMebibytes(DUMP_LIMITS.stateBytes)}`);
    if (!/^"[A-Za-z0-9+/]+={0,2}"$/.test(line)) throw lines.refusal(`this is not ${what}`);
    dump.states.push(line.slice(1, -1));
  }
  if (!lines.isAtEnd) {
    throw new UsageError(
      `${file} goes on after its end at line ${formatCount(lines.number)}. Give each dump a file of its own.`,
    );
  }
  return dump;
}

async function hasTooManyLines(path: string): Promise<boolean> {
  // Why it cannot be read is for the reader of text to say.
  const bytes = await readFile(path).catch(() => Buffer.alloc(0));
  return [...Buffer.from('\r\n')].some((end) => {
    let count = 0;
    for (let at = bytes.indexOf(end); at !== -1; at = bytes.indexOf(end, at + 1))
      if (++count > DUMP_LIMITS.lines) return true;
    return false;
  });
}

/** Gives a text's lines in turn, and words the errors about the last one. */
class Lines {
  private readonly text: string;
  private readonly file: string;
  private at = 0;
  number = 0;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
  }

  get isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  /** Blank lines, which mail and a doubled CRLF add, are passed over: the header counts the steps. */
  next(wanted: string): string {
    while (!this.isAtEnd) {
      const start = this.at;
      this.at = this.text.indexOf('\n', start) + 1 || this.text.length;
      this.number++;
      const line = this.text.slice(start, this.at).trim();
      if (line !== '') return line;
    }
    throw new UsageError(`${this.file} is cut short: it ends before ${wanted}. ${ASK_AGAIN}`);
  }

  parse(json: string, what: string): unknown {
    const excess = findExcess(json);
    if (excess) throw this.refusal(`${what} ${excess}`);
    try {
      return JSON.parse(json);
    } catch {
      throw this.refusal(`${what} is not JSON`);
    }
  }

  refusal(problem: string): UsageError {
    const hint = this.isAtEnd ? ', and the file ends here, so it may be cut short' : '';
    return new UsageError(`${this.file}, line ${this.number}: ${problem}${hint}. ${ASK_AGAIN}`);
  }
}
