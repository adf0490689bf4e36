import type { Bundle } from '../../harness/build/bundle.ts';
import { hostScript } from '../../harness/installation.ts';
import type { RunRequest } from '../../harness/probe/protocol.ts';
import type { Channel } from '../platform.ts';
import { cleanEnvironment } from '../../harness/system/environment.ts';
import { runProcess } from '../shared/process/run-process.ts';
import type { HostOrder } from './host.ts';

/** A command whose standard input, output and exit code are those of a native scene's program. */
export interface ProgramCommand {
  file: string;
  args: readonly string[];
  cwd: string;
  /** Added to a clean environment. */
  env?: Record<string, string>;
}

/**
 * Fingerprints the protocol stream of `command`, and ends the command's processes with the run.
 * One that starts the program elsewhere, as `adb shell` does, must carry `bundle.native.env` there itself.
 */
export function runProgram(command: ProgramCommand, bundle: Bundle, request: RunRequest, channel: Channel): Promise<void> {
  const order: HostOrder = { command, scene: bundle.native!.scene, bundleFolder: bundle.folder, request };
  return runProcess({
    file: process.execPath,
    args: [hostScript('native')],
    cwd: bundle.folder,
    env: cleanEnvironment(command.env),
    input: JSON.stringify(order),
  }, channel);
}
