// For hosts: no Node or DOM API.

export const PRINTING_METHODS = [
  'log',
  'info',
  'debug',
  'warn',
  'error',
  'trace',
  'dir',
  'table',
] as const;

/** The line that a console prints for these arguments. */
export function formatLine(values: unknown[]): string {
  return values.map(asText).join(' ');
}

function asText(value: unknown): string {
  try {
    return String(value);
  } catch {
    return '[object]';
  }
}
