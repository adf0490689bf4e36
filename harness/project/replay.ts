import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import { messageOf } from '../system/errors.ts';
import { checkFormat, parseWith } from '../system/json-file.ts';
import { isDump, parseDump, readRecording, type Dump } from './dump.ts';

const REPLAY_FORMAT = 1;
const HEADER_FIX = 'The first line of a replay is {"format":1}.';

const headerSchema = z.object({ sceneSeed: z.optional(z.union([z.number(), z.string()])) });

/**
 * Gives a dump whole. Of a replay it gives the JSON of each step's input, from step 1 to `lastStep`,
 * and as a dump without checksums if the replay brings its seed.
 */
export async function readReplay(
  path: string,
  label: string,
  lastStep: number,
): Promise<string[] | Dump> {
  const text = await readRecording(path, label);
  if (text === undefined)
    throw new UsageError(
      `The replay ${label} does not exist. A scene's \`replay\` is a path from the scene's own file.`,
    );
  if (isDump(text)) return parseDump(text, label);
  const inputs = parseReplay(text, label, lastStep);
  const header: unknown = JSON.parse(text.split('\n', 1).join().trim());
  const { sceneSeed: seed } = parseWith(headerSchema, header, `${label}, line 1`);
  if (seed === undefined) return inputs;
  return { file: label, seed, inputs, checksums: [], states: [], ignore: [], notices: [] };
}

export function parseReplay(text: string, label: string, lastStep: number): string[] {
  if (text.trim() === '')
    throw new UsageError(`${label}, line 1: the replay is empty. ${HEADER_FIX}`);
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => line.trim());
  const endsInNewline = text.slice(text.trimEnd().length).includes('\n');
  lines.forEach((line, index) => {
    const where = `${label}, line ${index + 1}`;
    // Skipping a blank line would move every later input by a step.
    if (line === '')
      throw new UsageError(`${where} is blank. Remove it, or write null for a step without input.`);
    const mayBeCut = index === lines.length - 1 && !endsInNewline;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch (error) {
      if (mayBeCut)
        throw new UsageError(
          `${where}: the replay is cut short inside this line. Restore the file, or record it again.`,
        );
      throw new UsageError(
        `${where} is not JSON (${messageOf(error)}). ${index === 0 ? HEADER_FIX : 'Each line holds one whole snapshot.'}`,
      );
    }
    if (index === 0) checkFormat(value, where, REPLAY_FORMAT, HEADER_FIX);
    // The start of a number is a number too.
    if (mayBeCut && typeof value === 'number')
      throw new UsageError(
        `${where}: the number here may be cut short. If it is whole, end the line.`,
      );
  });
  if (lines.length - 1 < lastStep) {
    throw new UsageError(
      `${label} ends at line ${lines.length}, with the input of step ${lines.length - 1}, and the scene's last stamp is step ${lastStep}. ` +
        'Record more, or stamp earlier.',
    );
  }
  return lines.slice(1, lastStep + 1);
}
