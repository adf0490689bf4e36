import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** Each line replaces the list. Its input ends when this process does, however it dies. */
const GUARD = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids';

const guarded = new Set<number>();
let guardInput: Socket | undefined;

/**
 * Has the process group `pid` killed if this process is, since a scene in an endless loop never notices. Returns the
 * function to call once it has ended.
 */
export function guardAgainstOrphaning(pid: number | undefined): () => void {
  // Windows ends a process's children with it.
  if (pid === undefined || process.platform === 'win32') return () => undefined;
  guarded.add(pid);
  update();
  return () => {
    guarded.delete(pid);
    update();
  };
}

function update(): void {
  guardInput ??= startGuard();
  guardInput.write(`${[...guarded].map((pid) => -pid).join(' ')}\n`);
}

function startGuard(): Socket {
  const guard = spawn('/bin/sh', ['-c', GUARD], {
    cwd: '/',
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // Runs work without it.
  guard.on('error', () => undefined).unref();
  return (guard.stdin as Socket).on('error', () => undefined).unref();
}
