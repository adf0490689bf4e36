import { basename } from 'node:path';
import { execa } from 'execa';
import { onExit } from 'signal-exit';
import { HAS_GROUPS, killTree, releasePipesAfterExit } from './process-group.ts';

const KEPT_OUTPUT_LENGTH = 1_000_000;

export interface Execution {
  cwd: string;
  env: Record<string, string>;
  signal: AbortSignal;
  /** How long it may go without printing. */
  timeoutMs: number;
}

export interface Executed {
  output: string;
  /** How it went wrong, if it did. It begins with the tool's name. */
  failure?: string;
  hasTimedOut?: true;
}

/** Runs a tool of the user's, such as a compiler, and leaves none of its processes behind. */
export async function execute(
  [file = '', ...args]: readonly string[],
  execution: Execution,
): Promise<Executed> {
  const { cwd, env, signal, timeoutMs } = execution;
  signal.throwIfAborted();
  const subprocess = execa(file, args, {
    cwd,
    env,
    stdin: 'ignore',
    all: true,
    buffer: false,
    reject: false,
    detached: HAS_GROUPS,
  });
  // A compiler's own children outlive it unless the whole group is ended.
  const kill = (): void => killTree(subprocess);
  let output = '';
  let hasTimedOut = false;
  const deadline = setTimeout(() => {
    hasTimedOut = true;
    kill();
  }, timeoutMs);
  subprocess.all.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT_LENGTH);
    deadline.refresh();
  });
  subprocess.once('exit', kill);
  releasePipesAfterExit(subprocess);
  signal.addEventListener('abort', kill);
  const forgetOnExit = onExit(kill);
  const result = await subprocess;
  clearTimeout(deadline);
  signal.removeEventListener('abort', kill);
  forgetOnExit();
  signal.throwIfAborted();

  if (!result.failed) return { output };
  const tool = basename(file);
  if (hasTimedOut)
    return { output, hasTimedOut, failure: `${tool} printed nothing for ${timeoutMs / 1000} s` };
  if (result.exitCode !== undefined)
    return { output, failure: `${tool} exited with code ${result.exitCode}` };
  return {
    output,
    failure: result.signal
      ? `${tool} was killed by ${result.signal}`
      : `${tool} cannot be started: ${result.originalMessage}`,
  };
}
