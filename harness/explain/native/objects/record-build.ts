// Runs a side's own build from scratch, and notes each command that it starts.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runBuild } from '../../../build/command/run-build.ts';
import { createOnce } from '../../../system/once.ts';
import { buildPreloadLibrary } from '../../../system/preload-library.ts';
import type { Lab, Side } from '../../lab.ts';
import { commandsOf } from '../builds.ts';

export interface Command {
  cwd: string;
  tool: string;
  args: string[];
}

export async function recordBuild({ session }: Lab, side: Side): Promise<Command[]> {
  const { project, tempFolder, signal } = session;
  const library = await buildPreloadLibrary('commands', tempFolder, signal);
  // A new root gives an empty {work}, so that every file is compiled.
  const root = mkdtempSync(join(tempFolder, 'objects-'));
  const log = join(root, 'commands');
  writeFileSync(log, '');
  const watch = ['env', `LD_PRELOAD=${library}`, `SAMESIM_COMMANDS=${log}`, 'CCACHE_DISABLE=1'];
  await runBuild(
    { project, tempFolder, signal, once: createOnce() },
    {
      label: `${side.scene.name}.${side.platform}`,
      commands: commandsOf(side).map((command) => [...watch, ...command]),
      flags: [],
      cwd: dirname(side.scene.path),
      root,
    },
  );
  const words = readFileSync(log, 'utf8').split('\0');
  const commands: Command[] = [];
  for (let start = 0; start < words.length - 1;) {
    const end = start + 2 + Number(words[start]);
    const [cwd = '', tool = '', ...args] = words.slice(start + 1, end);
    commands.push({ cwd, tool, args });
    start = end;
  }
  return commands;
}
