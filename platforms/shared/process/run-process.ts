import { execa } from 'execa';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Channel } from '../../../harness/contract/platform.ts';
import type { ProbeMessage } from '../../../harness/contract/run.ts';
import type { Command } from '../../../harness/system/command.ts';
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
  const {
    command: [file, ...args],
    cwd,
    env,
    input = '',
    stopsAtEndOfInput,
    isKilledWhenFinished,
    onMessage,
  } = probe;
  if (channel.signal.aborted) return;
  const stopping = new AbortController();
  // A prefix keeps its terminal, which sudo needs.
  const hasGroup = HAS_GROUPS && !stopsAtEndOfInput;
  const subprocess = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: hasGroup,
    cancelSignal: HAS_GROUPS ? stopping.signal : undefined,
    // Node answers SIGINT with the stack of the loop that it is stuck in.
    killSignal: 'SIGINT',
    forceKillAfterDelay: GRACE_MS,
  });
  if (hasGroup)
    subprocess
      .once('exit', () => killTree(subprocess))
      .once('exit', guardAgainstOrphaning(subprocess.pid));
  // Windows has no SIGINT to send, and finds a process's children only while it lives.
  if (!HAS_GROUPS) stopping.signal.addEventListener('abort', () => killTree(subprocess));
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
  // A process that the scene started may write to the pipes for ever.
  const dropPipes = (): void =>
    [subprocess.stdout, subprocess.stderr].forEach((pipe) => pipe.destroy());
  stopping.signal.addEventListener('abort', () => setTimeout(dropPipes, GRACE_MS * 2).unref());
  channel.signal.addEventListener('abort', () => {
    if (!stopsAtEndOfInput) return stopping.abort();
    subprocess.stdin.end();
    setTimeout(() => stopping.abort(), REMOTE_GRACE_MS).unref();
  });
  const result = await subprocess;
  reader.end();
  if (result.exitCode === 0 || hasFinished || channel.signal.aborted) return;
  if (result.exitCode === undefined && result.signal === undefined)
    throw new PlatformError(`${file} cannot be started: ${result.originalMessage}`);
  throw new Error(`the process ${describeExit(result, stderrTail)}`);
}
