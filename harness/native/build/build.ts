import { mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PlatformError } from '../../../platforms/platform.ts';
import { hashParts } from '../../build/hash.ts';
import { projectPath } from '../../project/project.ts';
import { writeFileAtomically } from '../../project/write-file.ts';
import type { Workspace } from '../../run/workspace.ts';
import { BuildCache } from './cache.ts';
import { describeToolchain, fillIn, INCLUDE_FOLDER } from './commands.ts';
import { execute } from './execute.ts';
import { findInputs, listingVariables } from './inputs.ts';
import { hashFile, isFile, type Sources } from './sources.ts';

/** A compiler is silent for far longer than a sim's step takes. */
const LEAST_TIMEOUT_MS = 600_000;

export interface Recipe {
  /** Names the log of a failed build. */
  label: string;
  commands: readonly string[][];
  flags: readonly string[];
  cwd: string;
  sources: Sources;
  /** The folder whose `.samesim/` keeps the build. */
  cacheRoot: string;
}

/** Gives the `{out}` folder of a build of exactly these sources, commands and tools. Rejects with a PlatformError if there can be none. */
export async function buildOrReuse(workspace: Workspace, recipe: Recipe, program: string): Promise<string> {
  const { cwd, sources, cacheRoot } = recipe;
  const commands = recipe.commands.map((command) => fillIn(command, '{out}', recipe.flags));
  const slot = hashParts([cwd, JSON.stringify(commands)]).slice(0, 12);
  const key = hashParts([slot, sources.hash, hashFile(join(INCLUDE_FOLDER, 'samesim.h')), ...describeToolchain(commands, cwd)]);
  const cache = new BuildCache(cacheRoot, slot);
  const found = cache.find(key);
  if (found !== undefined) return join(found, 'out');

  const entry = cache.create() ?? mkdtempSync(join(workspace.tempFolder, 'native-'));
  const out = join(entry, 'out');
  try {
    mkdirSync(out);
    const startedAtMs = statSync(out).ctimeMs;
    const inputs = await runBuild(workspace, recipe, out);
    const built = findProgram(out, program);
    const files = Object.fromEntries([...inputs ?? [], ...sources.paths].map((path) => [path, hashFile(path)]));
    // Nobody knows which state of a file went in if it changed meanwhile, so such a build serves this command only.
    const isSettled = Object.keys(files).every((path) => (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) <= startedAtMs);
    if (inputs && isSettled) cache.keep(entry, key, { ...files, [built]: hashFile(built) });
    cache.prune(entry);
    return out;
  } catch (error) {
    rmSync(entry, { recursive: true, force: true, maxRetries: 5 });
    throw error;
  }
}

/** `program` is the first word of a target's `run`. */
export function findProgram(out: string, program: string): string {
  const path = join(out, program.slice('{out}'.length));
  const found = [path, `${path}.exe`].find((candidate) => isFile(candidate) && statSync(candidate).size > 0);
  if (found !== undefined) return found;
  throw new PlatformError(`the build succeeded and did not write ${program}`, "Make the target's build write the program that its run names.");
}

async function runBuild({ project, tempFolder, signal }: Workspace, recipe: Recipe, out: string): Promise<string[] | undefined> {
  const { label, flags, cwd, sources } = recipe;
  const commands = recipe.commands.map((command) => fillIn(command, out, flags));
  const listFolder = mkdtempSync(join(tempFolder, 'build-'));
  const log = join(project.reportsFolder, 'builds', `${encodeURIComponent(label)}.log`);
  for (const command of commands) {
    const env = { ...listingVariables(command, listFolder), TMPDIR: listFolder };
    const { output, failure } = await execute(command, { cwd, env, signal, timeoutMs: Math.max(project.timeoutMs, LEAST_TIMEOUT_MS) });
    if (failure === undefined) continue;
    const lines = output.trim().split(/\r?\n/);
    const telling = (lines.find((line) => /\berror\b|undefined/i.test(line)) ?? lines.at(-1)!).slice(0, 300);
    const remedy = saveLog(log, `${command.join(' ')}\n${output}`, project.root);
    throw new PlatformError(`the build failed: ${failure}${telling && `: ${telling}`}`, remedy);
  }
  return findInputs({ commands, cwd, out, listFolder, listed: sources.paths });
}

function saveLog(path: string, text: string, root: string): string | undefined {
  try {
    writeFileAtomically(path, text);
    return `The command and its output are in ${projectPath({ root }, path)}.`;
  } catch {
    return undefined;
  }
}
