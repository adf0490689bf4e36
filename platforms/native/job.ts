// What run-program.ts hands to the host.
import type { SceneDefinition } from '../../harness/contract/definition.ts';
import type { RunRequest } from '../../harness/contract/run.ts';
import type { Command } from '../../harness/system/command.ts';

/** A command whose standard input, output and exit code are those of a native scene's program. */
export interface ProgramCommand {
  command: Command;
  cwd: string;
  /** Added to a clean environment. */
  env?: Record<string, string>;
}

export interface NativeJob {
  program: ProgramCommand;
  definition: SceneDefinition;
  request: RunRequest;
}
