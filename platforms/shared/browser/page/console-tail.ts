const KEPT_LINES = 50;
const KEPT_LINE_LENGTH = 1000;

/** Keeps the console's last lines in the page, so that a flood cannot choke the driver's connection. Returns their reader. */
export function keepConsoleTail(): () => string {
  const lines: string[] = [];
  for (const method of ['log', 'info', 'debug', 'warn', 'error', 'trace', 'dir', 'table'] as const) {
    console[method] = (...values: unknown[]) => {
      if (lines.push(values.map(asText).join(' ').slice(0, KEPT_LINE_LENGTH)) > KEPT_LINES) lines.shift();
    };
  }
  return () => lines.join('\n');
}

function asText(value: unknown): string {
  try {
    return String(value);
  } catch {
    return '[object]';
  }
}
