import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import type { Channel } from '../../harness/contract/platform.ts';
import type { RunSpec } from '../../harness/contract/run.ts';
import { cleanEnvironment } from '../../harness/system/environment.ts';
import { hostScript } from '../../harness/system/installation.ts';
import { runProcess } from '../shared/process/run-process.ts';
import type { NativeJob, ProgramCommand } from './job.ts';

/** Fingerprints the protocol stream of `program`, and ends its processes with the run. */
export function runProgram(
  program: ProgramCommand,
  { artifact, ...request }: RunSpec<ProgramArtifact>,
  channel: Channel,
): Promise<void> {
  const { definition, args, env } = artifact;
  const job: NativeJob = { program, definition, args, env, request };
  const [file, ...words] = [...(program.launcher ?? []), process.execPath, hostScript('native')];
  return runProcess(
    {
      command: [file, ...words],
      cwd: program.cwd,
      env: cleanEnvironment(program.env),
      input: JSON.stringify(job),
    },
    channel,
  );
}
