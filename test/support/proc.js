// Linux's table of processes.
import { readdirSync, readFileSync } from 'node:fs';

export function listPids() {
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name));
}

/** Undefined if the process has gone. Any other error is thrown, or a leak could go unseen. */
export function readProcessFile(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return undefined;
    throw error;
  }
}
