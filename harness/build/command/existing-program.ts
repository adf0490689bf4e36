// A target without `build` runs a program that exists. It stays where it is, beside what it loads.
import { resolve } from 'node:path';
import which from 'which';
import type { TargetDefinition } from '../../contract/definition.ts';
import { PlatformError } from '../../contract/errors.ts';
import { messageOf } from '../../system/errors.ts';
import { isFile } from '../../system/folders.ts';
import { fillInVariables } from './commands.ts';
import { hashContents } from './sources.ts';

export interface FoundProgram {
  file: string;
  args: string[];
  hash: string;
  /** The files, beside `sources`, that are known to decide its result. */
  inputs: string[];
}

/** Its hash covers the files that its arguments name, since an interpreter's script is one. */
export function findExistingProgram(run: TargetDefinition['run'], cwd: string): FoundProgram {
  const [name = '', ...args] = run.map(fillInVariables);
  const isPath = /[\\/]/.test(name);
  const beside = [name, `${name}.exe`].map((path) => resolve(cwd, path)).find(isFile);
  const file = beside ?? (isPath ? null : which.sync(name, { nothrow: true }));
  if (file === null)
    throw new PlatformError(
      `run names ${name}, which is ${isPath ? 'not a file' : 'neither beside the scene nor on PATH'}`,
      "Build or install it, or give its path from the scene's file. No shell runs it, so give each argument as a word of its own.",
    );
  const named = args.map((word) => resolve(cwd, word.replace(/^-[\w-]+=/, ''))).filter(isFile);
  const isInterpreter = beside === undefined && named.length > 0;
  try {
    const hash = hashContents([file, ...named]);
    return { file, args, hash, inputs: isInterpreter ? named : [file, ...named] };
  } catch (error) {
    throw new PlatformError(`a file that run names cannot be read: ${messageOf(error)}`);
  }
}
