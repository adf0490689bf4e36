import { setMaxListeners } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { messageOf, UsageError } from '../errors.ts';
import type { Project } from '../project/project.ts';

/** How a caller follows and stops a command. */
export interface Controls {
  /** Stops every run, cleans up, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  scene: string;
  /** Such as `built` or `ran on chromium`. */
  event: string;
  /** Set when nothing more is to run for this scene. */
  isSceneDone?: true;
  scenesDone: number;
  sceneCount: number;
}

export interface Workspace {
  project: Project;
  tempFolder: string;
  /** Aborts when the caller's does, and when the command ends. */
  signal: AbortSignal;
}

/** Gives `work` a temporary folder, and removes it however the command ends. */
export async function withWorkspace<Result>(project: Project, { signal }: Controls, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
  signal?.throwIfAborted();
  const tempFolder = createTempFolder();
  const remove = (): void => rmSync(tempFolder, { recursive: true, force: true, maxRetries: 5 });
  const forgetOnExit = onExit(remove);
  const ending = new AbortController();
  const abort = (): void => ending.abort(signal?.reason);
  setMaxListeners(0, ending.signal);
  signal?.addEventListener('abort', abort);
  try {
    const result = await work({ project, tempFolder, signal: ending.signal });
    signal?.throwIfAborted();
    return result;
  } finally {
    signal?.removeEventListener('abort', abort);
    ending.abort();
    remove();
    forgetOnExit();
  }
}

/** Like Promise.all, but it lets the others finish first, so that nothing is still at work when clean-up begins. */
export async function settleAll<Result>(pending: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}

function createTempFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'samesim-'));
  } catch (error) {
    throw new UsageError(`No temporary folder can be made: ${messageOf(error)}. Free some space, or point TMPDIR elsewhere.`);
  }
}
