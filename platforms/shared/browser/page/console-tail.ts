import { LIMITS } from '../../../../harness/contract/limits.ts';
import { formatLine, PRINTING_METHODS } from '../../console.ts';
import type { Printed } from '../protocol.ts';

const KEPT_LINES = 50;
const KEPT_LINE_LENGTH = 1000;

/**
 * Keeps the console's last lines in the page, so that a flood cannot choke the driver's connection. Returns their reader.
 * `onFlood` is called once, when the scene passes the limit.
 */
export function keepConsoleTail(onFlood: (printed: Printed) => void): () => Printed {
  const lines: string[] = [];
  let length = 0;
  const read = (): Printed => ({
    tail: lines.join('\n'),
    isOverLimit: length > LIMITS.sceneOutputBytes,
  });
  const print = (...values: unknown[]): void => {
    if (length > LIMITS.sceneOutputBytes) return;
    const line = formatLine(values);
    length += line.length + 1;
    lines.push(line.slice(0, KEPT_LINE_LENGTH));
    if (lines.length > KEPT_LINES) lines.shift();
    if (length > LIMITS.sceneOutputBytes) onFlood(read());
  };
  for (const method of PRINTING_METHODS) console[method] = print;
  return read;
}
