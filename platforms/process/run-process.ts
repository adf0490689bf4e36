import { execa } from 'execa';
import { PlatformError, type Channel } from '../platform.ts';
import { createMessageReader } from './message-reader.ts';

const GRACE_MS = 1000;

export interface ProbeProcess {
  file: string;
  args: readonly string[];
  cwd: string;
  env: Record<string, string>;
  input?: string | Uint8Array;
}

/** Runs a process that prints the probe's messages to its standard output. */
export async function runProcess({ file, args, cwd, env, input = '' }: ProbeProcess, channel: Channel): Promise<void> {
  const subprocess = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    input,
    buffer: false,
    reject: false,
    cancelSignal: channel.signal,
    // Node answers SIGINT with the stack of the loop that it is stuck in.
    killSignal: 'SIGINT',
    forceKillAfterDelay: GRACE_MS,
  });
  const reader = createMessageReader(channel);
  subprocess.stdout.setEncoding('utf8').on('data', (chunk: string) => reader.write(chunk));
  subprocess.stderr.setEncoding('utf8').on('data', (chunk: string) => channel.output(chunk));
  // A process that the scene started may hold the pipes open for ever.
  const dropPipes = (): void => void setTimeout(() => [subprocess.stdout, subprocess.stderr].forEach((pipe) => pipe.destroy()), GRACE_MS * 2).unref();
  channel.signal.addEventListener('abort', dropPipes);
  const result = await subprocess;
  reader.end();
  if (result.exitCode === 0 || result.isCanceled) return;
  if (result.exitCode === undefined && result.signal === undefined) throw new PlatformError(`${file} cannot be started: ${result.originalMessage}`);
  throw new Error(`the process ${result.signal ? `was killed by ${result.signal}` : `exited with code ${result.exitCode}`}`);
}
