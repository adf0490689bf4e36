// An origin and a hunk in plain text, for every kind of report.
import {
  NOT_RUN,
  type CodeFrame,
  type Explanation,
  type Hunk,
  type Origin,
  type Pair,
  type WasmDifference,
} from '../explain/explanation.ts';
import { plural } from '../system/words.ts';

export type Fact = [label: string, text: string];
export type MaybeFact = [label: string, text: string | undefined];

export interface ShownOrigin {
  label: 'origin' | 'seen, unconfirmed';
  origin: Origin;
  /** Such as `ball.speed at step 3, game.js:12`. */
  headline: string;
  /** Both values, the call stack and the evidence. */
  facts: Fact[];
}

const HUNK_LINES = 30;

const LONGEST_TEXT = 200;

const UNCONFIRMED =
  'It is the first that differs, and no experiment showed that the result depends on it.';

export function showOrigin({
  origin: confirmed,
  unconfirmed,
  sides,
  cause,
  isBetweenStamps,
}: Explanation): ShownOrigin | undefined {
  const origin = confirmed ?? unconfirmed;
  if (!origin) return undefined;
  const { expression, step, site, values, read, callers } = origin;
  const bySide = (both: Pair<string>): Fact[] => [
    [sides[0], clip(both[0])],
    [sides[1], clip(both[1])],
  ];
  const evidence = confirmed ? origin.evidence : UNCONFIRMED;
  const facts: MaybeFact[] = [
    ['called from', callers.join(', ')],
    // A write has no value of its own to show.
    ...(read && (values[0] === NOT_RUN || String(values) === String(read.values))
      ? []
      : bySide(values)),
    [
      'then read',
      read &&
        `${read.expression} at step ${read.step}, ${read.site}: ${read.values.map(clip).join(' against ')}`,
    ],
    ['evidence', evidence === cause.evidence ? undefined : evidence],
  ];
  return {
    label: confirmed ? 'origin' : 'seen, unconfirmed',
    origin,
    headline: `${expression} ${isBetweenStamps ? 'by' : 'at'} step ${step}, ${site}`,
    facts: keepKnown(facts),
  };
}

export function keepKnown(facts: readonly MaybeFact[]): Fact[] {
  return facts.filter((fact): fact is Fact => Boolean(fact[1]));
}

export function describeWasm({ kind, name, step, values, range, site }: WasmDifference): string {
  const both = values.join(' against ');
  const when = `at step ${step}${site === undefined ? '' : `, ${site}`}`;
  if (!range) return `the first ${kind} call that differs is ${both}, ${when}`;
  const bytes = range.map((address) => `0x${address.toString(16)}`).join(' to ');
  return `memory first differs from ${bytes} (${both}), ${name === undefined ? `once step ${step} and its hooks are over` : `after ${name}() ${when}`}`;
}

/** A new file's hunk is the whole file. */
export function formatHunk({ file, header, lines }: Hunk): string[] {
  const rest = lines.length - HUNK_LINES;
  return [
    `${file} ${header}`,
    // A tab would be printed as an escape.
    ...lines.slice(0, HUNK_LINES).map((line) => line.replaceAll('\t', '  ')),
    ...(rest > 0 ? [`(and ${plural(rest, 'more line')})`] : []),
  ].map(clip);
}

export function formatCodeFrame({ firstLine, lines, mark }: CodeFrame): string[] {
  const width = String(firstLine + lines.length - 1).length;
  return lines.flatMap((text, index) => {
    const line = firstLine + index;
    const shown =
      `${line === mark.line ? '>' : ' '} ${String(line).padStart(width)} | ${text}`.trimEnd();
    const underline = `  ${' '.repeat(width)} | ${' '.repeat(mark.column)}${'^'.repeat(mark.length)}`;
    return line === mark.line ? [shown, underline] : [shown];
  });
}

function clip(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}...` : text;
}
