// The other files are read from disk, so that linting one file finds what linting them all does.
import { existsSync, readdirSync, readFileSync, statSync, type BigIntStats } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Linter, Rule } from 'eslint';
import { decodeText } from '../../system/text-file.ts';
import { listShapes, type FunctionShape } from './function-shapes.ts';
import { createLinter, typeScriptParser } from './peers.ts';

const SCRIPT = /(?<!\.(d|min|test|spec))\.[cm]?[jt]sx?$/;
const NEVER_SOURCE = /^(\..*|node_modules|__tests__)$/;
/** Beside a package.json. Deeper down, `build` may well be a game's own word. */
const NOT_SOURCE_OF_PACKAGE = /^(dist|build|out|coverage|tests?)$/;
/** Anything larger is generated. */
const LARGEST_BYTES = 1024 * 1024;

const parsed = new Map<string, { version: string; shapes: FunctionShape[] }>();

/** The functions of every script in `sources`, by its path, but for the file that is being linted. */
export function readProjectShapes(
  cwd: string,
  sources: readonly string[],
  ownPath: string,
): [path: string, shapes: FunctionShape[]][] {
  const paths = sources.flatMap((source) => {
    const path = resolve(cwd, source);
    if (!existsSync(path))
      throw new Error(
        `settings.samesim.sources has "${source}", and there is no ${path}. List folders or files, from where ESLint runs.`,
      );
    return statSync(path).isFile() ? path : listScripts(path, path === cwd);
  });
  // A link, or a drive letter in another case, must not make a file repeat itself.
  const own = existsSync(ownPath) ? statSync(ownPath, { bigint: true }) : undefined;
  return [...new Set(paths)].flatMap((path) => {
    const stats = statSync(path, { bigint: true });
    const isOwn = stats.ino === own?.ino && stats.dev === own.dev;
    return isOwn ? [] : [[path, shapesIn(path, stats, cwd)]];
  });
}

function listScripts(folder: string, isRoot = false): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const isPackage = isRoot || entries.some(({ name }) => name === 'package.json');
  return entries.flatMap((entry) => {
    const { name } = entry;
    if (NEVER_SOURCE.test(name) || (isPackage && NOT_SOURCE_OF_PACKAGE.test(name))) return [];
    if (entry.isDirectory()) return listScripts(join(folder, name));
    return entry.isFile() && SCRIPT.test(name) ? join(folder, name) : [];
  });
}

function shapesIn(path: string, { size, ctimeNs }: BigIntStats, cwd: string): FunctionShape[] {
  const version = `${size} ${ctimeNs}`;
  const known = parsed.get(path);
  if (known?.version === version) return known.shapes;
  const shapes = size > LARGEST_BYTES ? [] : parse(path, cwd);
  parsed.set(path, { version, shapes });
  return shapes;
}

/** A file that does not parse has none, and an error of its own when it is linted. */
function parse(path: string, cwd: string): FunctionShape[] {
  const bytes = readFileSync(path);
  const languageOptions: Linter.LanguageOptions = /\.[cm]?tsx?$/.test(path)
    ? { parser: typeScriptParser, parserOptions: { tsconfigRootDir: cwd } }
    : { parserOptions: { ecmaFeatures: { jsx: true } } };
  let shapes: FunctionShape[] = [];
  const collect: Rule.RuleModule = {
    create: ({ sourceCode }) => ({
      Program() {
        shapes = listShapes(sourceCode);
      },
    }),
  };
  const config: Linter.Config = {
    files: ['*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'],
    languageOptions,
    plugins: { shapes: { rules: { collect } } },
    rules: { 'shapes/collect': 'error' },
  };
  const options = { filename: basename(path), allowInlineConfig: false };
  createLinter().verify(decodeText(bytes) ?? bytes.toString(), config, options);
  return shapes;
}
