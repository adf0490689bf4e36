import type { Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import type { Flags, ValuesOf } from './flags.ts';
import type { Terminal } from './terminal.ts';

export interface Command<Declared extends Flags = Flags> {
  name: string;
  /** Such as `[scene...]`. Without it the command takes no arguments. */
  operands?: string;
  summary: string;
  flags: Declared;
  /** The last run's reports go even if this call is refused. */
  replacesReports?: true;
  /** Resolves to the exit code. */
  run(call: Call<Declared>, terminal: Terminal): Promise<number>;
}

interface Call<Declared extends Flags> {
  operands: string[];
  flags: ValuesOf<Declared>;
  /** What the common flags stand for, with the terminal's controls. */
  options: Options & Required<Omit<Controls, 'session'>>;
}

/** Types `run` by the command's flags. */
export function defineCommand<Declared extends Flags>(command: Command<Declared>): Command {
  return command;
}
