import { basename, join, resolve } from 'node:path';
import which from 'which';
import { PlatformError } from '../../contract/errors.ts';
import { PLACEHOLDER } from '../../probe/native/definition.ts';
import { adviseInstalling, EMSCRIPTEN, GCC, type Packages } from '../../system/install-advice.ts';
import { packageFolder } from '../../system/installation.ts';

const INCLUDE_FOLDER = join(packageFolder, 'harness', 'kit');

const PACKAGES: [RegExp, Packages][] = [
  [/^aarch64-linux-gnu-/, { apt: 'g++-aarch64-linux-gnu' }],
  [
    /^x86_64-w64-mingw32-/,
    { apt: 'g++-mingw-w64-x86-64-win32', winget: GCC.winget, brew: 'mingw-w64' },
  ],
  [/^em(cc|\+\+|cmake|make|configure)$/, EMSCRIPTEN],
  [
    /^clang/,
    {
      apt: 'clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32 libc++abi-14-dev-wasm32',
      winget: 'LLVM.LLVM',
      brew: 'llvm',
    },
  ],
  [/^(cc|c\+\+|gcc|g\+\+)$/, GCC],
  [/^make$/, { apt: 'build-essential', winget: 'ezwinports.make', brew: 'make' }],
  [/^cmake$/, { apt: 'cmake', winget: 'Kitware.CMake', brew: 'cmake' }],
  [/^(cargo|rustc)$/, { apt: 'cargo', winget: 'Rustlang.Rustup', brew: 'rust' }],
];

/**
 * Fills in a command's placeholders. `{flags}` by itself becomes a word for each flag, and so no
 * word if there is none.
 */
export function fillIn(
  command: readonly string[],
  { out, work, flags }: { out: string; work: string; flags: readonly string[] },
): string[] {
  const values: Record<string, string> = {
    out,
    work,
    include: INCLUDE_FOLDER,
    flags: flags.join(' '),
  };
  return command.flatMap((word) =>
    word === '{flags}'
      ? flags
      : word.replace(PLACEHOLDER, (_, name: string) => values[name] ?? readVariable(name)),
  );
}

/** Fills in `{env:NAME}`, and leaves the other placeholders. */
export function fillInVariables(word: string): string {
  return word.replace(PLACEHOLDER, (placeholder, name: string) =>
    name.startsWith('env:') ? readVariable(name) : placeholder,
  );
}

export function checkToolExists([tool = '']: readonly string[], cwd: string): void {
  if (which.sync(/[\\/]/.test(tool) ? resolve(cwd, tool) : tool, { nothrow: true }) !== null)
    return;
  throw new PlatformError(`the build needs ${tool}, which was not found`, remedyFor(tool));
}

function remedyFor(tool: string): string {
  if (/^[^\\/]*\s/.test(tool))
    return 'No shell runs the build: give each word of the command by itself.';
  const name = basename(tool, '.exe');
  if (/^(cl|nmake|msbuild)$/i.test(name))
    return "Run samesim on Windows, from Visual Studio's x64 Native Tools Command Prompt.";
  const packages = PACKAGES.find(([pattern]) => pattern.test(name))?.[1];
  return `Install it, or put it on PATH. ${adviseInstalling(packages ?? {})}`.trim();
}

function readVariable(placeholder: string): string {
  const name = placeholder.slice('env:'.length);
  const value = process.env[name];
  if (!value)
    throw new PlatformError(
      `the target uses {${placeholder}}, and ${name} is not set`,
      `Set the environment variable ${name}.`,
    );
  return value;
}
