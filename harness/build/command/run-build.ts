// Nothing but a build knows what it reads, so it runs in every command. `{work}` lets it be
// incremental.
import { mkdtempSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PlatformError } from '../../contract/errors.ts';
import { projectPath } from '../../project/project.ts';
import { execute } from '../../system/execute.ts';
import {
  createIgnoredFolder,
  createScratchFolder,
  isFile,
  removeFolder,
} from '../../system/folders.ts';
import { hashParts } from '../../system/hash.ts';
import { writeFileAtomically } from '../../system/write-file.ts';
import type { BuildContext } from '../builder.ts';
import { checkToolExists, fillIn } from './commands.ts';
import { checkFlagsWereTaken } from './foreign-flags.ts';
import { withWorkFolder } from './work-folder.ts';

/** A compiler is silent for far longer than a sim's step takes. */
const LEAST_TIMEOUT_MS = 600_000;

/** A developer prompt chooses MSVC's version, target and libraries with these, and not in the command. */
const MSVC_VARIABLES = ['VCToolsInstallDir', 'VSCMD_ARG_TGT_ARCH', 'INCLUDE', 'LIB', 'CL', '_CL_'];

export interface Recipe {
  /** Names the log of a failed build. */
  label: string;
  commands: readonly string[][];
  flags: readonly string[];
  cwd: string;
  /** Set over samesim's own environment. */
  env?: Record<string, string>;
  /** The folder whose `.samesim/` holds the build. */
  root: string;
}

/**
 * Runs the build, and gives its `{out}` folder, which lasts as long as the session. Rejects with a
 * PlatformError if it fails.
 */
export async function runBuild(context: BuildContext, recipe: Recipe): Promise<string> {
  const { cwd, flags } = recipe;
  // A temporary folder may forbid running programs, so it serves only where the project cannot be
  // written to.
  const inProject = join(recipe.root, '.samesim', 'native');
  const parent = createIgnoredFolder(inProject) ? inProject : context.tempFolder;
  const out = createScratchFolder(parent, 'out');
  context.signal.addEventListener('abort', () => removeFolder(out));
  // Other flags get another folder, since make would keep the objects that it built without them.
  const unplaced = recipe.commands.map((command) =>
    fillIn(command, { out: '{out}', work: '{work}', flags }),
  );
  const toolchain = MSVC_VARIABLES.filter((name) => process.env[name]).map(
    (name) => `${name}=${process.env[name]}`,
  );
  const key = hashParts([cwd, JSON.stringify(unplaced), ...toolchain]);
  const work = join(parent, `work-${key.slice(0, 12)}`);
  const build = async (): Promise<void> => {
    for (const command of recipe.commands) {
      const output = await runCommand(context, recipe, fillIn(command, { out, work, flags }));
      try {
        checkFlagsWereTaken(flags, output);
      } catch (error) {
        // The next build would find these objects up to date, and print no warning.
        removeFolder(work);
        throw error;
      }
    }
  };
  const usesWork = recipe.commands.flat().some((word) => word.includes('{work}'));
  await (usesWork ? withWorkFolder(work, context.signal, build) : build());
  return out;
}

/** `program` is the first word of a target's `run`. */
export function findProgram(out: string, program: string): string {
  const path = join(out, program.slice('{out}'.length));
  const found = [path, `${path}.exe`].find(
    (candidate) => isFile(candidate) && statSync(candidate).size > 0,
  );
  if (found !== undefined) return found;
  throw new PlatformError(
    `the build succeeded and did not write ${program}`,
    "Make the target's build write the program that its run names.",
  );
}

/** Gives what it printed. */
async function runCommand(
  { project, tempFolder, signal }: BuildContext,
  { label, cwd, env: ownEnv }: Recipe,
  command: string[],
): Promise<string> {
  checkToolExists(command, cwd);
  const scratch = mkdtempSync(join(tempFolder, 'build-'));
  const env = { ...ownEnv, TMPDIR: scratch, TEMP: scratch, TMP: scratch };
  const { output, failure } = await execute(command, {
    cwd,
    env,
    signal,
    timeoutMs: Math.max(project.timeoutMs, LEAST_TIMEOUT_MS),
  });
  if (failure === undefined) return output;
  const lines = output.trim().split(/\r?\n/);
  const telling = (
    lines.find((line) => /\berror\b|undefined/i.test(line)) ??
    lines.at(-1) ??
    ''
  ).slice(0, 300);
  const log = join(project.reportsFolder, 'builds', `${encodeURIComponent(label)}.log`);
  const remedy = saveLog(log, `${command.join(' ')}\n${output}`, project.root);
  throw new PlatformError(`the build failed: ${failure}${telling && `: ${telling}`}`, remedy);
}

function saveLog(path: string, text: string, root: string): string | undefined {
  try {
    writeFileAtomically(path, text);
    return `The command and its output are in ${projectPath({ root }, path)}.`;
  } catch {
    return undefined;
  }
}
