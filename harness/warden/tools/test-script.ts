import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { execute } from '../../system/execute.ts';
import { UsageError } from '../../contract/errors.ts';
import type { Project } from '../../project/project.ts';
import { createTempFolder } from '../../system/folders.ts';
import { readEditedJsonFile } from '../../system/json-file.ts';
import { readJestResults, readTap, type TestResults } from './test-results.ts';

const SILENCE_MS = 600_000;
const SHOWN_FAILURES = 50;
const SHOWN_OUTPUT_LENGTH = 4000;

export interface TestRun extends Partial<TestResults> {
  /** 3 if the script succeeded and no test is known to have run. */
  exitCode: 0 | 1 | 3;
  /** What the counts do not say. */
  problem?: string;
  /** With a problem: the last of what the script printed. */
  output?: string;
}

const manifestSchema = z.object({ scripts: z.object({ test: z.string() }) });

/** Runs `npm test`, and reads the counts and failures from its runner. */
export async function runTestScript({ root }: Project, signal: AbortSignal): Promise<TestRun> {
  const script = await readScript(root);
  const folder = createTempFolder();
  try {
    const resultsFile = join(folder.path, 'results.json');
    const { args = [], env = {} } = askForResults(script, resultsFile);
    const command = ['npm', '--no-update-notifier', 'test', '--', ...args];
    const { output, failure } = await execute(command, {
      cwd: root,
      env: { NO_COLOR: '1', ...env },
      signal,
      timeoutMs: SILENCE_MS,
    });
    const results = existsSync(resultsFile)
      ? readJestResults(readFileSync(resultsFile, 'utf8'), root)
      : readTap(output);
    const shown = results && { ...results, failures: results.failures.slice(0, SHOWN_FAILURES) };
    if (results?.failed) return { exitCode: 1, ...shown };
    if (results?.passed && !failure) return { exitCode: 0, ...shown };
    const unread =
      'the script succeeded, and its output is not TAP, so no test is known to have run';
    return {
      exitCode: failure ? 1 : 3,
      ...shown,
      problem: failure ?? (results ? 'no test ran' : unread),
      output: output.slice(-SHOWN_OUTPUT_LENGTH),
    };
  } finally {
    folder.remove();
  }
}

async function readScript(root: string): Promise<string> {
  const manifest = await readEditedJsonFile(join(root, 'package.json'), 'package.json', '');
  const script = manifestSchema.safeParse(manifest).data?.scripts.test;
  if (script !== undefined) return script;
  throw new UsageError('package.json has no test script, so nothing was tested. Add scripts.test.');
}

/** npm hands arguments to the script's last command. Any other runner may print TAP by itself. */
function askForResults(
  script: string,
  file: string,
): { args?: string[]; env?: Record<string, string> } {
  const last = script.split(/[;&|]/).at(-1) ?? '';
  // Jest's manual has ES modules tested with `node --experimental-vm-modules node_modules/jest/bin/jest.js`.
  const words = last.split(/\s+/).map((word) => word.replace(/^.*bin\/|\.m?js$/g, ''));
  if (words.includes('vitest')) return { args: ['--reporter=json', `--outputFile=${file}`] };
  if (words.includes('jest')) return { args: ['--json', `--outputFile=${file}`] };
  if (words.includes('mocha')) return { args: ['--reporter=tap'] };
  if (words.includes('ava')) return { args: ['--tap'] };
  if (words.includes('--test') && !script.includes('--test-reporter'))
    return { env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --test-reporter=tap` } };
  return {};
}
