// Experiments pass the flags of GCC and Clang. Rust's tools refuse them, and MSVC passes over them.
import { PlatformError } from '../../contract/errors.ts';

const FOREIGN_TOOL = /(?:^|[\\/])(rustc|cargo|cross|cl|clang-cl|msbuild)(?:\.exe)?$/i;
/** The warnings of MSVC, in any language, and of clang-cl. */
const IGNORED_FLAG = /\bD9002\b|unknown argument ignored in clang-cl/;
/** What starts another command, and the variables that it is given. */
const LAUNCHER = /(?:^|[\\/])(?:env|nice|s?ccache|rustup)(?:\.exe)?$/;
/** As in `CFLAGS={flags}`, which Cargo hands to the C code that a crate builds. */
const FOR_C = /(?:^|[._])C(?:XX)?FLAGS/;

/**
 * The flags that these commands get. Throws a PlatformError if they would reach such a tool, since
 * a build without them would pass for an experiment that was made.
 */
export function flagsFor(
  commands: readonly string[][],
  flags: readonly string[],
): readonly string[] {
  const [tool] = commands
    .filter((words) => words.some((word) => word.includes('{flags}') && !FOR_C.test(word)))
    .flatMap((words) => findForeignTool(words) ?? []);
  if (tool === undefined) return flags;
  refuseUnlessHarmless(flags, tool);
  return [];
}

/** Behind CMake or make, only a build's output shows that its compiler is MSVC. */
export function checkFlagsWereTaken(flags: readonly string[], output: string): void {
  if (IGNORED_FLAG.test(output)) refuseUnlessHarmless(flags, 'MSVC');
}

function refuseUnlessHarmless(flags: readonly string[], tool: string): void {
  // Debug information changes no result, so nothing false follows from its absence.
  const needed = flags.filter((flag) => !/^-g\d?$/.test(flag));
  if (needed.length === 0) return;
  throw new PlatformError(
    `it was not rebuilt with ${needed.join(' ')}, since ${tool} takes no flags of GCC or Clang`,
  );
}

function findForeignTool([first = '', ...rest]: readonly string[]): string | undefined {
  const candidates = LAUNCHER.test(first) ? rest : [first];
  return candidates.map((word) => FOREIGN_TOOL.exec(word)?.[1]).find(Boolean);
}
