import { hasCode } from './errors.ts';

/** Pass it as `detached`, which gives a child a process group of its own. Windows has none. */
export const HAS_GROUPS = process.platform !== 'win32';

/** Ends a child that was started so, and whatever it started. */
export function killGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

/** Another user's process counts too. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}
