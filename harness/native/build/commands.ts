import { realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import which from 'which';
import { PlatformError } from '../../../platforms/platform.ts';
import { packageFolder } from '../../installation.ts';
import { PLACEHOLDER } from '../probe/definition.ts';
import { hashFile } from './sources.ts';

export const INCLUDE_FOLDER = join(packageFolder, 'harness', 'kit');

/** What make and cmake pick when the command names no compiler, and what compilers call. */
const USUAL_TOOLS = ['cc', 'c++', 'gcc', 'g++', 'clang', 'clang++', 'cl', 'ld', 'wasm-ld', 'rustc'];
const BUILD_VARIABLE = /FLAGS$|_PATH$|^(CC|CXX|CL|LD|LDLIBS|CPATH|INCLUDE|LIB|SDKROOT)$|^(CMAKE|CARGO|RUSTUP)_/;
const DEBIAN_PACKAGES: [RegExp, string][] = [
  [/^aarch64-linux-gnu-/, 'g++-aarch64-linux-gnu'],
  [/^clang/, 'clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32 libc++abi-14-dev-wasm32'],
  [/^(cc|c\+\+|gcc|g\+\+|make)$/, 'build-essential'],
  [/^cmake$/, 'cmake'],
];

/** Fills in a command's placeholders. `{flags}` by itself becomes a word for each flag, and so no word if there is none. */
export function fillIn(command: readonly string[], out: string, flags: readonly string[]): string[] {
  const values: Record<string, string> = { out, include: INCLUDE_FOLDER, flags: flags.join(' ') };
  return command.flatMap((word) => (word === '{flags}' ? flags : word.replace(PLACEHOLDER, (_, name: string) => values[name] ?? readVariable(name))));
}

/** Tells the compilers and settings of this machine from others. Throws if a command's program is missing. */
export function describeToolchain(commands: readonly string[][], cwd: string): string[] {
  const find = (name: string): string | null => which.sync(/[\\/]/.test(name) ? resolve(cwd, name) : name, { nothrow: true });
  // An earlier command may be what makes a program in {out}.
  const missing = commands.map(([file]) => file!).find((file) => !file.startsWith('{out}') && find(file) === null);
  if (missing !== undefined) throw new PlatformError(`the build needs ${missing}, which was not found`, remedyFor(missing));
  const variables = Object.entries(process.env).filter(([name]) => BUILD_VARIABLE.test(name)).map((pair) => pair.join('=')).sort();
  // Any word may name a tool, as in CC=clang.
  const words = [...commands.flat(), ...variables].flatMap((word) => [word, ...word.split(/[=\s]/)]).filter((word) => /^[^-]/.test(word));
  const tools = [...new Set([...words, ...USUAL_TOOLS])].flatMap((word) => find(word) ?? []).map((path) => {
    const { size, mtimeMs } = statSync(path);
    // A script is known by its contents, and a compiler is too large to read each time.
    return size < 65_536 ? hashFile(path) : `${realpathSync(path)} ${size} ${mtimeMs}`;
  });
  return [...variables, ...tools];
}

function remedyFor(tool: string): string {
  if (/^[^\\/]*\s/.test(tool)) return 'No shell runs the build: give each word of the command by itself.';
  const packages = DEBIAN_PACKAGES.find(([pattern]) => pattern.test(basename(tool)))?.[1];
  return `Install it, or put it on PATH.${packages ? ` On Debian: sudo apt-get install ${packages}` : ''}`;
}

function readVariable(placeholder: string): string {
  const name = placeholder.slice('env:'.length);
  const value = process.env[name];
  if (!value) throw new PlatformError(`the build uses {${placeholder}}, and ${name} is not set`, `Set the environment variable ${name}.`);
  return value;
}
