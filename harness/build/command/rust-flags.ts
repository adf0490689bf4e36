// Experiments pass a C compiler's flags, and Rust's tools refuse them.
import { PlatformError } from '../../contract/errors.ts';

const RUST_TOOL = /(?:^|[\\/])(rustc|cargo|cross)(?:\.exe)?$/;
/** What starts another command, and the variables that it is given. */
const LAUNCHER = /(?:^|[\\/])(?:env|nice|sccache|rustup)(?:\.exe)?$/;
/** As in `CFLAGS={flags}`, which Cargo hands to the C code that a crate builds. */
const FOR_C = /(?:^|[._])C(?:XX)?FLAGS/;

/**
 * The flags that these commands get. Throws a PlatformError if they would reach a Rust tool, since
 * a build without them would pass for an experiment that was made.
 */
export function flagsFor(
  commands: readonly string[][],
  flags: readonly string[],
): readonly string[] {
  const [tool] = commands
    .filter((words) => words.some((word) => word.includes('{flags}') && !FOR_C.test(word)))
    .flatMap((words) => findRustTool(words) ?? []);
  if (tool === undefined) return flags;
  // Debug information changes no result, so nothing false follows from its absence.
  const needed = flags.filter((flag) => !/^-g\d?$/.test(flag));
  if (needed.length === 0) return [];
  throw new PlatformError(
    `it was not rebuilt with ${needed.join(' ')}, since ${tool} takes no flags of a C compiler`,
  );
}

function findRustTool([first = '', ...rest]: readonly string[]): string | undefined {
  const candidates = LAUNCHER.test(first) ? rest : [first];
  return candidates.map((word) => RUST_TOOL.exec(word)?.[1]).find(Boolean);
}
