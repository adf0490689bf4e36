import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { convertPathToPattern } from 'tinyglobby';
import { execute } from '../../system/execute.ts';
import { UsageError } from '../../contract/errors.ts';
import { projectPath, type Project } from '../../project/project.ts';

export interface Formatting {
  /** 1 if a file cannot be parsed, or with `check` is not formatted. */
  exitCode: 0 | 1;
  /** How many were rewritten, or with `check` would be. */
  count: number;
  files: string[];
  failures: { file?: string; line?: number; message: string }[];
}

/** Such as `[error] src/a.js: SyntaxError: Unexpected token (2:7)`. The lines of a code frame follow it. */
const ERROR =
  /^\[error\] (?![> ]+\d* *\|)(?:(?<file>.+?): (?=\w*Error))?(?<message>.*?)(?: \((?<line>\d+):\d+\))?$/;

/** Runs the project's own Prettier, with its own config. */
export async function format(
  project: Project,
  { files = ['.'], check = false }: { files?: string[]; check?: boolean },
  signal: AbortSignal,
): Promise<Formatting> {
  const { root, baselinesFolder, reportsFolder, timeoutMs } = project;
  // Prettier takes a path that does not exist for a pattern, which could lead anywhere.
  const missing = files.find((file) => !existsSync(resolve(root, file)));
  if (missing !== undefined)
    throw new UsageError(`${JSON.stringify(missing)} does not exist. Name files or folders.`);
  const spared = [baselinesFolder, reportsFolder, join(root, '.samesim')];
  const command = [
    ...[process.execPath, findPrettier(root), '--no-color', '--list-different'],
    ...(check ? [] : ['--write']),
    ...files.map((file) => `./${projectPath(project, resolve(root, file))}`),
    ...spared.map((folder) => `!${convertPathToPattern(projectPath(project, folder))}/**`),
  ];
  const { output, failure } = await execute(command, { cwd: root, env: {}, signal, timeoutMs });

  const lines = output.split(/\r?\n/).filter(Boolean);
  const changed = lines.filter((line) => existsSync(resolve(root, line)));
  const failures: Formatting['failures'] = lines.flatMap((text) => {
    const { file, line, message } = ERROR.exec(text)?.groups ?? {};
    return message ? { file, line: line ? Number(line) : undefined, message } : [];
  });
  if (failure && failures.length + changed.length === 0)
    failures.push({ message: `${failure}: ${output.trim()}` });
  return { exitCode: failure ? 1 : 0, count: changed.length, files: changed, failures };
}

function findPrettier(root: string): string {
  const load = createRequire(join(root, 'package.json'));
  try {
    const { bin } = load('prettier/package.json') as { bin: string };
    return resolve(load.resolve('prettier/package.json'), '..', bin);
  } catch {
    throw new UsageError(
      'The project has no Prettier, so nothing was formatted. Run `npm install --save-dev prettier`.',
    );
  }
}
