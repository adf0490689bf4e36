#!/usr/bin/env node
import { constants } from 'node:os';
import { UsageError } from '../contract/errors.ts';
import type { Report } from '../report/report.ts';
import { formatReport } from '../report/terminal/report.ts';
import { printable } from '../report/terminal/style.ts';
import { asksForJson, parseCommandLine } from './parse.ts';
import { createTerminal, printableLines } from './terminal.ts';

const USAGE_EXIT_CODE = 2;
const NOT_VERIFIED_EXIT_CODE = 3;
const LINGER_MS = 500;
const CLEAN_UP_MS = 5000;

const words = process.argv.slice(2);
const interrupt = new AbortController();
const terminal = createTerminal(asksForJson(words), interrupt.signal);

for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(name, () => interrupt.abort(128 + constants.signals[name]));
}

// Node would exit with 1, which means a difference. An unhandled rejection comes here too.
let hasCrashed = false;
process.on('uncaughtException', (error) => {
  if (hasCrashed) return;
  hasCrashed = true;
  terminal.printError(describeFault(error), NOT_VERIFIED_EXIT_CODE);
  process.on('exit', () => (process.exitCode = NOT_VERIFIED_EXIT_CODE));
  interrupt.abort(NOT_VERIFIED_EXIT_CODE);
  // What it broke may never settle.
  setTimeout(() => process.exit(), CLEAN_UP_MS).unref();
});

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
  if (!hasCrashed) terminal.printError(message, exitCode);
}

function describeUnexpected(error: unknown): string {
  const isFromSystem = error instanceof Error && 'syscall' in error;
  return isFromSystem
    ? `${printable(error.message)}. Nothing was verified. Check the free space and the permissions there.`
    : describeFault(error);
}

function describeFault(error: unknown): string {
  const trace = error instanceof Error ? error.stack : String(error);
  return printableLines(
    `a fault in samesim itself, with nothing verified. Please report it.\n${trace}`,
  );
}
