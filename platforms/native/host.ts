// Runs in a fresh Node process, which starts the program and fingerprints what it prints. Standard input holds a `NativeJob`.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { MESSAGE_MARK } from '../../harness/contract/run.ts';
import type {
  ProgramFailure,
  ProgramModule,
  ProgramStreams,
} from '../../harness/probe/native/program.ts';
import { runProbe } from '../../harness/probe/probe.ts';
import { HAS_GROUPS, killTree, releasePipesAfterExit } from '../../harness/system/process-group.ts';
import { encodeMessage } from '../shared/probe-message.ts';
import { describeExit, KEPT_STDERR_LENGTH } from '../shared/process/exit.ts';
import { scriptToRun } from './elsewhere.ts';
import type { NativeJob } from './job.ts';

const { program, request, ...described } = JSON.parse(readFileSync(0, 'utf8')) as NativeJob;

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
process.stdout.on('error', () => process.exit(1));

await runProbe(request, {
  loadScene: () =>
    Promise.resolve({
      samesimProgram: { ...described, start: runCommand },
    } satisfies ProgramModule),
  send: (message) => process.stdout.write(`${MESSAGE_MARK}${encodeMessage(message)}\n`),
  nextTask: () => new Promise((resolve) => setImmediate(resolve)),
  onUncaught: (report) => process.on('uncaughtException', report),
});

function runCommand(streams: ProgramStreams): Promise<ProgramFailure | undefined> {
  const {
    command: [file, ...args],
    cwd,
    carriesOptions,
    sends,
  } = program;
  const own = carriesOptions || sends ? { args: [], env: {} } : streams;
  const child = spawn(file, [...args, ...own.args], {
    cwd,
    env: { ...process.env, ...own.env },
    detached: HAS_GROUPS,
    windowsHide: true,
  });
  const kill = (): void => {
    process.off('exit', kill);
    // A shell that was killed could not clean up.
    if (sends) child.stdin.destroy();
    else killTree(child);
  };
  process.on('exit', kill);
  child.on('exit', kill);
  releasePipesAfterExit(child);
  child.stdout.on('data', (bytes: Buffer) => streams.write(bytes) || kill());
  let stderrTail = '';
  child.stderr.on('data', (bytes: Buffer) => {
    stderrTail = (stderrTail + bytes.toString('latin1')).slice(-KEPT_STDERR_LENGTH);
    streams.print(bytes);
  });
  // A program need not read its input.
  child.stdin.on('error', () => undefined);
  if (sends) child.stdin.write(scriptToRun(readFileSync(sends), streams));
  else child.stdin.end(streams.input);
  return new Promise((resolve) => {
    child.on('error', (error) => resolve(`cannot be started: ${error.message}`));
    child.on('close', (exitCode, signal) =>
      resolve(exitCode === 0 ? undefined : describeExit({ exitCode, signal }, stderrTail)),
    );
  });
}
