import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Channel } from '../../../harness/contract/platform.ts';
import type { ProbeMessage } from '../../../harness/contract/run.ts';
import type { Command } from '../../../harness/system/command.ts';
import { messageOf } from '../../../harness/system/errors.ts';
import { guardAgainstOrphaning } from '../../../harness/system/orphan-guard.ts';
import {
  HAS_GROUPS,
  killTree,
  releasePipesAfterExit,
} from '../../../harness/system/process-group.ts';
import { describeExit, KEPT_STDERR_LENGTH } from './exit.ts';
import { createMessageReader } from './message-reader.ts';

const GRACE_MS = 1000;
const REMOTE_GRACE_MS = 5000;

export interface ProbeProcess {
  command: Command;
  cwd: string;
  env: Record<string, string>;
  input?: string | Uint8Array;
  /** Standard input stays open, and its end tells the process to stop. That reaches through ssh, as a signal does not. */
  stopsAtEndOfInput?: true;
  /** It has nothing to clean up, and left to exit would wait for its background compiles. */
  isKilledWhenFinished?: true;
  /** Hears what the channel made of each message. */
  onMessage?: (type: ProbeMessage['type'] | undefined) => void;
}

/** Runs a process that prints the probe's messages to its standard output. */
export async function runProcess(probe: ProbeProcess, channel: Channel): Promise<void> {
  const { input = '', stopsAtEndOfInput, isKilledWhenFinished, onMessage } = probe;
  if (channel.signal.aborted) return;
  const subprocess = await start(probe);
  releasePipesAfterExit(subprocess);
  subprocess.stdin.on('error', () => undefined)[stopsAtEndOfInput ? 'write' : 'end'](input);
  let hasFinished = false;
  let stderrTail = '';
  const reader = createMessageReader({
    output: (text) => channel.output(text),
    message(json) {
      const type = channel.message(json);
      onMessage?.(type);
      hasFinished ||= type === 'finished';
      if (hasFinished && isKilledWhenFinished) subprocess.kill('SIGKILL');
    },
  });
  subprocess.stdout.setEncoding('utf8').on('data', (chunk: string) => reader.write(chunk));
  subprocess.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderrTail = (stderrTail + chunk).slice(-KEPT_STDERR_LENGTH);
    channel.output(chunk);
  });
  const onAbort = (): void => {
    if (!stopsAtEndOfInput) return stop(subprocess);
    subprocess.stdin.end();
    setTimeout(() => stop(subprocess), REMOTE_GRACE_MS).unref();
  };
  if (channel.signal.aborted) onAbort();
  else channel.signal.addEventListener('abort', onAbort);
  await new Promise((resolve) => subprocess.once('close', resolve));
  reader.end();
  const { exitCode, signalCode: signal } = subprocess;
  if (exitCode === 0 || hasFinished || channel.signal.aborted) return;
  throw new Error(`the process ${describeExit({ exitCode, signal }, stderrTail)}`);
}

/** Not by execa, which takes a tenth of a small check to load. */
async function start(probe: ProbeProcess): Promise<ChildProcessWithoutNullStreams> {
  const {
    command: [file, ...args],
    cwd,
    env,
  } = probe;
  // A prefix keeps its terminal, which sudo needs.
  const hasGroup = HAS_GROUPS && !probe.stopsAtEndOfInput;
  try {
    const subprocess = spawn(file, args, { cwd, env, detached: hasGroup, windowsHide: true });
    if (hasGroup)
      subprocess
        .once('exit', () => killTree(subprocess))
        .once('exit', guardAgainstOrphaning(subprocess.pid));
    await once(subprocess, 'spawn');
    // A signal that cannot be sent, as to sudo, leaves the process to end by itself.
    return subprocess.on('error', () => undefined) as ChildProcessWithoutNullStreams;
  } catch (error) {
    throw new PlatformError(`${file} cannot be started: ${messageOf(error)}`);
  }
}

function stop(subprocess: ChildProcessWithoutNullStreams): void {
  // Node answers SIGINT with the stack of the loop that it is stuck in.
  if (HAS_GROUPS) subprocess.kill('SIGINT');
  // Windows has no SIGINT to send, and finds a process's children only while it lives.
  else killTree(subprocess);
  setTimeout(() => subprocess.kill('SIGKILL'), GRACE_MS).unref();
  // A process that the scene started may write to the pipes for ever.
  setTimeout(() => {
    subprocess.stdout.destroy();
    subprocess.stderr.destroy();
  }, GRACE_MS * 2).unref();
}
