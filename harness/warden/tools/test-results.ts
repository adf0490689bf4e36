// The two formats in which test runners give their results.
import { Parser, type Result } from 'tap-parser';
import { projectPath } from '../../project/project.ts';

const MESSAGE_LENGTH = 2000;
/** A line of a stack that is in the runner or in Node. */
const FOREIGN_FRAME = /\n +at .*(node_modules|node:|<anonymous>\)).*/g;

export interface TestResults {
  passed: number;
  failed: number;
  skipped: number;
  failures: Failure[];
}

interface Failure {
  name: string;
  message: string;
}

interface JestFile {
  name: string;
  status: string;
  message: string;
  assertionResults: { fullName: string; status: string; failureMessages: string[] | null }[];
}

/** Vitest writes the same. A file that does not load counts as one failed test. */
export function readJestResults(json: string, root: string): TestResults {
  const { testResults: files } = JSON.parse(json) as { testResults: JestFile[] };
  const tests = files.flatMap(({ name, status, message, assertionResults }) => {
    const file = projectPath({ root }, name);
    const own = assertionResults.map((test) => ({
      name: `${file}: ${test.fullName}`,
      status: test.status,
      message: test.failureMessages?.join('\n') ?? '',
    }));
    const isFileAtFault = status === 'failed' && own.every((test) => test.status !== 'failed');
    return isFileAtFault ? [...own, { name: file, status, message }] : own;
  });
  return count(tests);
}

/** Gives undefined if the output is not TAP. */
export function readTap(output: string): TestResults | undefined {
  if (!/^1\.\.\d/m.test(output)) return undefined;
  const tests: (Failure & { status: string })[] = [];
  const parser = new Parser();
  let printed = '';
  let lastId = 0;
  parser.on('comment', (text: string) => (printed += text.replace(/^# /, '')));
  parser.on('assert', ({ id }: Result) => (lastId = id || lastId + 1));
  // A group of tests has a line of its own, which this event leaves out.
  parser.on('result', ({ ok, skip, todo, fullname, diag }: Result) => {
    const status = skip || todo ? 'skipped' : ok ? 'passed' : 'failed';
    const details = diag ? JSON.stringify(diag) : '';
    // Node says why a whole file failed only in the comments before it.
    const message = diag && 'exitCode' in diag ? printed + details : details;
    tests.push({ name: fullname, status, message });
    printed = '';
  });
  // Mocha prints a failure's message and stack as plain lines.
  parser.on('extra', (text: string) => {
    const last = tests.at(-1);
    if (last) last.message += text;
  });
  parser.end(output);
  // A script may stop half way and still exit with 0.
  const { bailedOut, planEnd } = parser;
  if (bailedOut || lastId < planEnd) {
    const reason = bailedOut
      ? `It bailed out: ${bailedOut}`
      : `It planned ${planEnd} tests, and ran ${lastId}.`;
    tests.push({ name: 'the test script', status: 'failed', message: reason });
  }
  return count(tests);
}

function count(tests: (Failure & { status: string })[]): TestResults {
  const failures = tests
    .filter(({ status }) => status === 'failed')
    .map(({ name, message }) => ({
      name,
      message: message.replace(FOREIGN_FRAME, '').trim().slice(0, MESSAGE_LENGTH),
    }));
  const passed = tests.filter(({ status }) => status === 'passed').length;
  const failed = failures.length;
  return { passed, failed, skipped: tests.length - passed - failed, failures };
}
