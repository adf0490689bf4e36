// What run-program.ts hands to the host.
import type { ProgramOptions, SceneDefinition } from '../../harness/contract/definition.ts';
import type { RunRequest } from '../../harness/contract/run.ts';
import type { Command } from '../../harness/system/command.ts';

/** A command whose standard input, output and exit code are those of a native scene's program. */
export interface ProgramCommand {
  /** The run's arguments are put after it, unless it `carriesOptions`. */
  command: Command;
  /** It starts the program elsewhere, as `adb shell` does, and has `optionsOfRun` in it. */
  carriesOptions?: true;
  /** It is a shell elsewhere, which is to be sent this program and the run's options. */
  sends?: string;
  cwd: string;
  /** Words before the host's own command, for what the program is to inherit. */
  launcher?: string[];
  /** Added to a clean environment. */
  env?: Record<string, string>;
}

export interface NativeJob extends ProgramOptions {
  program: ProgramCommand;
  definition: SceneDefinition;
  request: RunRequest;
}
