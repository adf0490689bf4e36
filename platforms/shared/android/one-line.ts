import { stripVTControlCharacters } from 'node:util';

/** A tool's words, to go inside one sentence of a report. */
export function oneLine(output: string): string {
  return (
    stripVTControlCharacters(output).trim().replace(/\s+/g, ' ').replace(/\.$/, '').slice(0, 300) ||
    'it printed nothing'
  );
}
