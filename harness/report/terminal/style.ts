import { styleText } from 'node:util';
import Table from 'cli-table3';
import { EXIT_CODES, type Verdict } from '../../judge/verdict.ts';
import { visible } from '../words.ts';

export type Paint = (style: 'bold' | 'dim' | 'red' | 'green' | 'yellow', text: string) => string;

export function createPaint(hasColor: boolean): Paint {
  return (style, text) => (hasColor ? styleText(style, text, { validateStream: false }) : text);
}

export function paintVerdict(paint: Paint, verdict: Verdict): string {
  return paint(({ 0: 'green', 1: 'red', 3: 'yellow' } as const)[EXIT_CODES[verdict]], verdict);
}

/** Users' text on one line, with nothing in it that a terminal or a CI log would obey. */
export function printable(text: string): string {
  return visible(text).replace(/^(\s*):(?=:)|#(?=#\w*\[)/g, '$&\\');
}

export function indent(line: string): string {
  return `  ${printable(line)}`;
}

/** A bold headline, and lines under it. */
export function formatAnswer(paint: Paint, headline: string, lines: readonly string[]): string {
  return [paint('bold', printable(headline)), ...lines.map(indent)].join('\n');
}

export function joinSections(sections: readonly (readonly string[])[]): string {
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function formatTable(head: string[], rows: string[][]): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const row of rows) table.push(row);
  return table.toString();
}
