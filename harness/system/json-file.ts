import { parse, visit, type ParseError } from 'jsonc-parser';
import * as z from 'zod/mini';
// Reached through their namespaces, these two would pull all of zod into the bundle.
import { toDotPath } from 'zod/v4/core';
import en from 'zod/v4/locales/en.js';
import { UsageError } from '../contract/errors.ts';
import { messageOf } from './errors.ts';
import { suggest } from './spelling.ts';
import { lineAt, readTextFile } from './text-file.ts';
import { show } from './words.ts';

/**
 * Reads a JSON file, or gives undefined if there is none. `fix` ends the error for a damaged one.
 */
export async function readJsonFile(path: string, label: string, fix: string): Promise<unknown> {
  const text = await readTextFile(path, label);
  return text === undefined ? undefined : parseJson(text, label, fix);
}

/**
 * The same for a file that people edit and merge. Of a key that stands twice, JSON would drop the
 * first in silence.
 */
export async function readEditedJsonFile(
  path: string,
  label: string,
  fix: string,
): Promise<unknown> {
  const text = await readTextFile(path, label);
  if (text === undefined) return undefined;
  const data = parseJson(text, label, fix);
  const seen = new Set<string>();
  visit(text, {
    onObjectProperty(key, _offset, _length, line, _column, parents) {
      const place = JSON.stringify([...parents(), key]);
      if (seen.has(place))
        throw new UsageError(
          `${label}, line ${line + 1}: the key ${show(key)} stands twice, and only the last would count. Keep one.`,
        );
      seen.add(place);
    },
  });
  return data;
}

function parseJson(text: string, label: string, fix: string): unknown {
  if (text.trim() === '') throw new UsageError(`${label} is empty. ${fix}`);
  try {
    return JSON.parse(text) as unknown;
  } catch (error) {
    const end = text.trimEnd().length;
    const message = messageOf(error);
    if (message.includes('end of JSON') || Number(/at position (\d+)/.exec(message)?.[1]) >= end)
      throw new UsageError(
        `${label} is cut short: its JSON stops at line ${lineAt(text, end)}. ${fix}`,
      );
    const reason = message.replace(/ in JSON at position.*/, '').replace(/\s+/g, ' ');
    throw new UsageError(
      `${label}, line ${lineAt(text, findFault(text))}: this is not JSON (${reason}). ${fix}`,
    );
  }
}

/** Node's own message often has no position. */
function findFault(json: string): number {
  const errors: ParseError[] = [];
  try {
    parse(json, errors, { disallowComments: true });
  } catch {
    // It is nested past the stack.
  }
  return errors[0]?.offset ?? 0;
}

/** Refuses data in any format but the ones that this release reads. */
export function checkFormat(data: unknown, label: string, newestFormat: number, fix: string): void {
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > newestFormat) {
    throw new UsageError(
      `${label} has format ${format}, and this samesim reads up to format ${newestFormat}. Upgrade samesim.`,
    );
  }
  if (typeof format !== 'number' || !Number.isInteger(format) || format < 1) {
    throw new UsageError(
      `${label} has ${format === undefined ? 'no format number' : `the format ${JSON.stringify(format)}`}. ${fix}`,
    );
  }
}

/** Checks data against a schema. The error names the first wrong key and repeats its value. */
export function parseWith<Schema extends z.ZodMiniType>(
  schema: Schema,
  data: unknown,
  label: string,
  fix = '',
): z.infer<Schema> {
  const parsed = schema.safeParse(data, { error: en().localeError, reportInput: true });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (!issue) throw parsed.error;
  const path = toDotPath(issue.path);
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const known =
      issue.path.length === 0 && schema instanceof z.ZodMiniObject ? Object.keys(schema.shape) : [];
    const advice = known.length > 0 ? suggest(key, known) : 'Remove it.';
    throw new UsageError(
      `${label}: unknown key ${JSON.stringify(key)}${path && ` in ${path}`}. ${advice}`,
    );
  }
  const found = issue.input === undefined ? 'missing' : describe(issue.input);
  const expected = issue.message
    .replace(/^(Invalid \w+|Too \w+): /, '')
    .replace(/, received .*/, '');
  throw new UsageError(
    `${label}: ${path || 'the whole of it'} is ${found}: ${expected}. ${fix}`.trimEnd(),
  );
}

function describe(value: unknown): string {
  const text = typeof value === 'object' ? JSON.stringify(value) : show(value);
  return text.length > 60 ? `${text.slice(0, 60)}...` : text;
}
