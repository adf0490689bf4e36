import { hasCode } from './errors.ts';

const PATIENCE_MS = 3000;
const PAUSE_MS = 50;

/**
 * Windows does not replace or remove what is open elsewhere. An editor, a virus scanner and a process
 * that was just killed all let go in a moment. It blocks, so that it also works as the process exits.
 */
export function retryWhileBusy(change: () => void): void {
  const codes =
    process.platform === 'win32' ? ['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'] : ['ENOTEMPTY'];
  for (let waitedMs = 0; ; waitedMs += PAUSE_MS) {
    try {
      return change();
    } catch (error) {
      if (waitedMs >= PATIENCE_MS || !hasCode(error, ...codes)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
