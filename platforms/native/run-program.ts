import type { Bundle } from '../../harness/build/bundle.ts';
import { hostScript } from '../../harness/installation.ts';
import type { RunRequest } from '../../harness/probe/protocol.ts';
import type { Command } from '../../harness/system/command.ts';
import type { Channel } from '../platform.ts';
import { cleanEnvironment } from '../../harness/system/environment.ts';
import { runProcess } from '../shared/process/run-process.ts';
import type { NativeJob } from './host.ts';

/** A command whose standard input, output and exit code are those of a native scene's program. */
export interface ProgramCommand {
  command: Command;
  cwd: string;
  /** Added to a clean environment. */
  env?: Record<string, string>;
}

/**
 * Fingerprints the protocol stream of `program`, and ends its processes with the run.
 * One that starts the program elsewhere, as `adb shell` does, must carry `bundle.native.env` there itself.
 */
export function runProgram(program: ProgramCommand, bundle: Bundle, request: RunRequest, channel: Channel): Promise<void> {
  const job: NativeJob = { program, scene: bundle.native?.scene, bundleFolder: bundle.folder, request };
  return runProcess({
    command: [process.execPath, hostScript('native')],
    cwd: bundle.folder,
    env: cleanEnvironment(program.env),
    input: JSON.stringify(job),
  }, channel);
}
