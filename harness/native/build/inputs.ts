// What a build really read. A header that the scene does not list must still lead to a new build when it changes.
import { readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { isFile } from './sources.ts';

const CLANG_LIST = 'headers.txt';
const GCC_LIST = 'headers.d';

/** The variables that make GCC and Clang list what they read, in `folder`, however deep in a build they are called. */
export function listingVariables(command: readonly string[], folder: string): Record<string, string> {
  // GCC lists the system's headers or the file that it compiles, never both. It cuts the path at a space.
  const namesItsSources = command.some((word) => /\.(c|cc|cpp|cxx)$/i.test(word));
  return {
    CC_PRINT_HEADERS: '1',
    CC_PRINT_HEADERS_FILE: join(folder, CLANG_LIST),
    ...(folder.includes(' ') ? {} : { [namesItsSources ? 'SUNPRO_DEPENDENCIES' : 'DEPENDENCIES_OUTPUT']: join(folder, GCC_LIST) }),
  };
}

export interface FinishedBuild {
  commands: readonly string[][];
  cwd: string;
  out: string;
  listFolder: string;
  /** The sources that the scene lists. */
  listed: readonly string[];
}

/** The files outside `out` that the commands name or the compilers listed. Undefined if one of them cannot be found. */
export function findInputs({ commands, cwd, out, listFolder, listed }: FinishedBuild): string[] | undefined {
  if (listFolder.includes(' ')) return undefined;
  const written = readdirSync(out, { recursive: true, encoding: 'utf8' }).map((file) => join(out, file));
  const depfiles = written.filter((path) => path.endsWith('.d'));
  const known = [...listed, ...written];
  const reported = new Set([...read(join(listFolder, CLANG_LIST)).split(/\r?\n/), ...[join(listFolder, GCC_LIST), ...depfiles].flatMap(readDepfile)]);
  const inputs = namedFiles(commands.flat(), cwd);
  for (const name of reported) {
    if (name === '' || name.startsWith(out)) continue;
    const found = [resolve(cwd, name), resolve(out, name)].filter(isFile);
    // A build that changes folder, as `make -C` does, gives paths from there.
    const tail = sep + join(name).replace(/^(\.\.[\\/])+/, '');
    if (found.length === 0 && !isAbsolute(name) && !known.some((path) => path.endsWith(tail))) return undefined;
    inputs.push(...found);
  }
  return [...new Set(inputs)].filter((path) => !path.startsWith(out + sep));
}

/** Sources, libraries and response files on the command line, and the files that make and cmake read unasked. */
function namedFiles(words: readonly string[], cwd: string): string[] {
  const withFlag = (flag: string): string[] => words.flatMap((word, index) => (word.startsWith(flag) ? [word.slice(2) || (words[index + 1] ?? '')] : []));
  const libraries = withFlag('-L')
    .flatMap((folder) => withFlag('-l').flatMap((name) => ['a', 'so'].map((ending) => join(folder, `lib${name}.${ending}`))));
  const recipes = ['.', ...withFlag('-C'), ...withFlag('-S')]
    .flatMap((folder) => ['Makefile', 'CMakeLists.txt'].map((file) => join(folder, file)));
  return [...words.flatMap((word) => [word, word.replace(/^@|^.*=/, '')]), ...libraries, ...recipes].map((word) => resolve(cwd, word)).filter(isFile);
}

/** The prerequisites in a file of make rules. */
function readDepfile(path: string): string[] {
  return read(path).replace(/\\\r?\n/g, ' ').split('\n').filter((line) => !line.startsWith('#'))
    .flatMap((line) => /:\s(.*)/.exec(line)?.[1]?.match(/(?:\\ |\S)+/g) ?? [])
    .map((word) => word.replace(/\\([ #])|\$(\$)/g, '$1$2'));
}

function read(path: string): string {
  return isFile(path) ? readFileSync(path, 'utf8') : '';
}
