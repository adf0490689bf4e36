import { execa } from 'execa';
import { PlatformError } from '../../../harness/contract/errors.ts';
import { MESSAGE_MARK } from '../../../harness/contract/run.ts';
import type { Command } from '../../../harness/system/command.ts';
import {
  HAS_GROUPS,
  killTree,
  releasePipesAfterExit,
} from '../../../harness/system/process-group.ts';

const ANSWER_DEADLINE_MS = 120_000;

export interface Question {
  command: Command;
  cwd?: string;
  env: Record<string, string>;
  input?: string;
  /** What the command should be, such as `Node`. */
  title: string;
  remedy: string;
}

/** Runs a command that prints one marked line of JSON. The mark tells it from a login banner. */
export async function ask<Answer>(
  { command, cwd, env, input = '', title, remedy }: Question,
  signal?: AbortSignal,
): Promise<Answer> {
  const [file, ...args] = command;
  // It comes before execa's own listener, since Windows finds a process's children only while it lives.
  const kill = (): void => killTree(subprocess);
  if (!HAS_GROUPS) signal?.addEventListener('abort', kill);
  const subprocess = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    input,
    reject: false,
    timeout: ANSWER_DEADLINE_MS,
    cancelSignal: signal,
  });
  releasePipesAfterExit(subprocess);
  const result = await subprocess;
  signal?.removeEventListener('abort', kill);
  const answer = new RegExp(`${MESSAGE_MARK}(\\{.*\\})`).exec(result.stdout ?? '')?.[1];
  if (answer !== undefined && !result.failed) return JSON.parse(answer) as Answer;
  const lastWords = (result.stderr || result.stdout || '')
    .trim()
    .split('\n')
    .slice(-3)
    .join(' ')
    .slice(0, 300);
  const ending = result.signal
    ? `it was killed by ${result.signal}`
    : `it exited with code ${result.exitCode}`;
  const reason = result.timedOut
    ? `it was silent for ${ANSWER_DEADLINE_MS / 1000} s`
    : lastWords || result.originalMessage || ending;
  throw new PlatformError(`${file} did not answer as ${title} does: ${reason}`, remedy);
}
