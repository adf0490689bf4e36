import Table from 'cli-table3';
import { EXIT_CODES, type Verdict } from '../../judge/verdict.ts';
import { visible } from '../words.ts';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export type Paint = (style: keyof typeof CODES, text: string) => string;

export function createPaint(hasColor: boolean): Paint {
  return (style, text) => (hasColor ? `\u001b[${CODES[style]}m${text}\u001b[0m` : text);
}

export function paintVerdict(paint: Paint, verdict: Verdict): string {
  return paint(({ 0: 'green', 1: 'red', 3: 'yellow' } as const)[EXIT_CODES[verdict]], verdict);
}

/** Users' text on one line, with nothing in it that a terminal or a CI log would obey. */
export function printable(text: string): string {
  return visible(text).replace(/^(\s*):(?=:)|#(?=#\w*\[)/g, '$&\\');
}

export function formatTable(head: string[], rows: string[][]): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const row of rows) table.push(row);
  return table.toString();
}
