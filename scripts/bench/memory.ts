import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { cleanEnvironment } from '../../harness/system/environment.ts';

const SAMPLE_INTERVAL_MS = 50;

/** The most memory that a Node command and its esbuild children held at once. Not on Windows. */
export async function peakMegabytesWithEsbuild(args: string[], cwd: string): Promise<number> {
  const command = execa(process.execPath, args, { cwd, env: cleanEnvironment(), extendEnv: false });
  const samples: ProcessRow[][] = [];
  const sampleUntilExit = async (): Promise<void> => {
    while (command.exitCode === null && command.signalCode === null) {
      const isCounted = ({ pid, parentPid, name }: ProcessRow): boolean =>
        pid === command.pid || (parentPid === command.pid && name === 'esbuild');
      samples.push((await listProcesses()).filter(isCounted));
      await sleep(SAMPLE_INTERVAL_MS);
    }
  };
  await Promise.all([command, sampleUntilExit()]);
  if (!samples.flat().some(({ name }) => name === 'esbuild')) {
    throw new Error('the command had no esbuild child, so its memory was not counted');
  }
  return Math.max(...samples.map((rows) => rows.reduce((sum, row) => sum + row.megabytes, 0)));
}

interface ProcessRow {
  pid: number;
  parentPid: number;
  /** Resident. */
  megabytes: number;
  name: string;
}

async function listProcesses(): Promise<ProcessRow[]> {
  const { stdout } = await execa('ps', ['-A', '-o', 'pid=,ppid=,rss=,comm='], { lines: true });
  return stdout.map((line) => {
    const [pid, parentPid, kibibytes, ...command] = line.trim().split(/\s+/);
    return {
      pid: Number(pid),
      parentPid: Number(parentPid),
      megabytes: (Number(kibibytes) * 1024) / 1e6,
      name: basename(command.join(' ')),
    };
  });
}
