import { isBuiltin } from 'node:module';
import { resolve } from 'node:path';
import type TS from 'typescript';
import type { Made } from '../../build/cache/cache.ts';
import { LIMITS } from '../../contract/limits.ts';
import { projectPath } from '../../project/project.ts';
import { unique } from '../../system/lists.ts';
import { formatMebibytes } from '../../system/words.ts';
import type { Declaration } from '../records.ts';
import { isOwnFile, SCRIPT_ENDING } from '../scene-files.ts';
import { openProgram, type OpenProgram } from './program.ts';
import { readDeclarations } from './read-declarations.ts';
import type { TypeScript } from './typescript.ts';

/** An import of anything else is an asset, which holds no declarations. */
const IMPORT_OF_CODE = /^(?!.*[?!:])(.*\.[cm]?[jt]sx?|(.*\/)?[^./]*)$/i;
const OWN_PACKAGE = /^samesim(\/|$)/;

export interface Code {
  declarations: Declaration[];
  /** For each list of `bundled`, the indexed files that it reaches. */
  reached: string[][];
  notices: string[];
}

/** Reads the scripts that went into each scene's bundle, and those from which they take only types. */
export async function readCode(
  ts: TypeScript,
  root: string,
  bundled: readonly string[][],
  signal: AbortSignal,
): Promise<Made<Code>> {
  const pathOf = (file: string): string => projectPath({ root }, file);
  const inOrder = (files: string[]): string[] =>
    unique(files.map(pathOf))
      .sort()
      .map((file) => resolve(root, file));
  const opened = openProgram(ts, root, inOrder(bundled.flat()));
  const { program, imports, listDependencies } = opened;
  const reached = bundled.map((files) => inOrder(followImports(opened, root, files)));
  const files = new Map<TS.SourceFile, string>();
  const notices: string[] = [];
  for (const path of inOrder(reached.flat())) {
    const source = program.getSourceFile(path);
    if (!source) {
      notices.push(`${pathOf(path)} is not indexed: TypeScript does not read it.`);
      continue;
    }
    if (Buffer.byteLength(source.text) > LIMITS.indexedFileBytes) {
      const limit = formatMebibytes(LIMITS.indexedFileBytes);
      notices.push(`${pathOf(path)} is not indexed: it is larger than the limit of ${limit}.`);
      continue;
    }
    files.set(source, pathOf(path));
    for (const [name, target] of imports.get(source.fileName) ?? [])
      if (target === undefined && isOfCode(name))
        notices.push(
          `${pathOf(path)} imports ${JSON.stringify(name)}, which TypeScript cannot find, so calls into it are not followed. If it is an alias, add it to "paths" in tsconfig.json or jsconfig.json.`,
        );
  }
  const declarations = await readDeclarations(ts, program, files, signal);
  return {
    value: { declarations, reached: reached.map((paths) => paths.map(pathOf)), notices },
    listDependencies,
  };
}

function followImports({ program, imports }: OpenProgram, root: string, start: string[]): string[] {
  const files = new Set(start);
  for (const file of files) {
    for (const [name, target] of imports.get(program.getSourceFile(file)?.fileName ?? '') ?? []) {
      if (target === undefined || OWN_PACKAGE.test(name)) continue;
      if (SCRIPT_ENDING.test(target) && isOwnFile(root, target)) files.add(resolve(target));
    }
  }
  return [...files];
}

function isOfCode(name: string): boolean {
  return IMPORT_OF_CODE.test(name) && !isBuiltin(name) && !OWN_PACKAGE.test(name);
}
