#!/usr/bin/env node
import { constants } from 'node:os';
import { UsageError } from '../contract/errors.ts';
import type { Report } from '../report/report.ts';
import { formatReport } from '../report/terminal/report.ts';
import { printable } from '../report/terminal/style.ts';
import { parseCommandLine } from './parse.ts';
import { createTerminal, printableLines } from './terminal.ts';

const USAGE_EXIT_CODE = 2;
const NOT_VERIFIED_EXIT_CODE = 3;
const LINGER_MS = 500;

const words = process.argv.slice(2);
const interrupt = new AbortController();
const terminal = createTerminal(words.includes('--json'), interrupt.signal);

for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(name, () => interrupt.abort(128 + constants.signals[name]));
}

// Until a command has finished and says otherwise, nothing is verified.
process.exitCode = NOT_VERIFIED_EXIT_CODE;
try {
  process.exitCode = await parseCommandLine(words, terminal);
} catch (error) {
  if (error instanceof UsageError && error.report)
    terminal.print(error.report as Report, formatReport);
  if (interrupt.signal.aborted)
    fail(interrupt.signal.reason as number, 'interrupted, with nothing verified.');
  else if (error instanceof UsageError) fail(USAGE_EXIT_CODE, printable(error.message));
  else fail(NOT_VERIFIED_EXIT_CODE, describeUnexpected(error));
}

// A browser that is ended as it starts leaves Puppeteer's timers, which hold the process for minutes.
process.stdout.write('', () =>
  process.stderr.write('', () => setTimeout(() => process.exit(), LINGER_MS).unref()),
);

function fail(exitCode: number, message: string): void {
  process.exitCode = exitCode;
  terminal.printError(message, exitCode);
}

function describeUnexpected(error: unknown): string {
  const isFromSystem = error instanceof Error && 'syscall' in error;
  if (isFromSystem)
    return `${printable(error.message)}. Nothing was verified. Check the free space and the permissions there.`;
  const trace = error instanceof Error ? error.stack : String(error);
  return printableLines(
    `a fault in samesim itself, with nothing verified. Please report it.\n${trace}`,
  );
}
