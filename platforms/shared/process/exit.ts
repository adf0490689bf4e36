import { OUT_OF_MEMORY, showsOutOfMemory } from '../out-of-memory.ts';

/** Node prints a native stack after its reason. */
export const KEPT_STDERR_LENGTH = 16_000;

/** How a shell, ssh or Docker passes on a SIGKILL. */
const KILLED_EXIT_CODE = 137;

export interface Exit {
  exitCode?: number | null;
  signal?: string | null;
}

/** How a process failed that samesim did not stop. It continues "the process". */
export function describeExit({ exitCode, signal }: Exit, stderrTail: string): string {
  if (showsOutOfMemory(stderrTail)) return OUT_OF_MEMORY;
  const ending = signal ? `was killed by ${signal}` : `exited with code ${exitCode}`;
  const wasKilled = signal === 'SIGKILL' || exitCode === KILLED_EXIT_CODE;
  return wasKilled ? `${ending}, most likely because it ${OUT_OF_MEMORY}` : ending;
}
