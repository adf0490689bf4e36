import { spawnSync, type ChildProcess } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { hasCode } from './errors.ts';

const QUIET_MS = 1000;

/** Pass it as `detached`, which gives a child a process group of its own. Windows has none. */
export const HAS_GROUPS = process.platform !== 'win32';

/** Ends a child that was started so, and whatever it started. */
export function killGroup(pid: number | undefined): void {
  if (pid === undefined) return;
  // Windows looks for a program in the current folder first.
  if (!HAS_GROUPS)
    spawnSync('taskkill', ['/T', '/F', '/PID', String(pid)], {
      cwd: process.env.SystemRoot,
      stdio: 'ignore',
      windowsHide: true,
    });
  try {
    process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

/** As `killGroup`, for a child that may have exited. On Windows its id may then be another's. */
export function killTree({
  pid,
  exitCode,
  signalCode,
}: Pick<ChildProcess, 'pid' | 'exitCode' | 'signalCode'>): void {
  if (HAS_GROUPS || (exitCode === null && signalCode === null)) killGroup(pid);
}

/**
 * What a child left running may hold its pipes open for ever, as MSVC's mspdbsrv and a shared ssh
 * connection do. They are closed once they have been quiet for a moment.
 */
export function releasePipesAfterExit(
  child: Pick<ChildProcess, 'stdout' | 'stderr'> & EventEmitter,
): void {
  child.once('exit', () => {
    const pipes = [child.stdout, child.stderr].filter((pipe) => pipe !== null);
    let lastBytes = -1;
    const timer = setInterval(() => {
      const bytes = pipes.reduce((sum, pipe) => sum + (pipe as Socket).bytesRead, 0);
      if (bytes === lastBytes) for (const pipe of pipes) pipe.destroy();
      lastBytes = bytes;
    }, QUIET_MS).unref();
    child.once('close', () => clearInterval(timer));
  });
}

/** Another user's process counts too. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}
