// Places in a program's sources, from its debug information.
import { isAbsolute } from 'node:path';
import { execa } from 'execa';
import { projectPath } from '../../project/project.ts';
import { isInside } from '../../system/folders.ts';
import { realLocation } from '../../system/links.ts';
import type { Evaluation, Origin } from '../explanation.ts';
import type { Lab } from '../lab.ts';
import { cutFrame, readSourceLines } from '../sources.ts';

export interface SourceLine {
  /** As the debug information has it. */
  path: string;
  line: number;
}

/**
 * The lines of these addresses in an ELF file, innermost first, with those that were inlined there.
 * Empty without debug information, or without addr2line.
 */
export async function findSourceLines(
  lab: Lab,
  file: string,
  addresses: readonly bigint[],
): Promise<SourceLine[]> {
  if (addresses.length === 0) return [];
  const stdout = await lookUp(lab, ['--inlines'], file, addresses);
  return [...stdout.matchAll(/^(.+):([1-9]\d*)/gm)].map(([, path = '', line]) => ({
    path,
    line: Number(line),
  }));
}

/** The innermost of the project's own lines, as an origin. */
export function originAtLines(
  { session }: Lab,
  lines: readonly SourceLine[],
  call: Omit<Evaluation, 'site'>,
): Origin | undefined {
  const root = realLocation(session.project.root);
  const own = lines.filter(isOwnLine);
  const [first, ...callers] = own.length > 0 ? own : lines;
  if (!first) return undefined;
  const format = ({ path, line }: SourceLine): string =>
    `${isInside(path, root) ? projectPath({ root }, path) : path}:${line}`;
  const source = readSourceLines(root, first.path);
  const text = source[first.line - 1] ?? '';
  const place = { line: first.line, column: Math.max(0, text.search(/\S/)) + 1 };
  return {
    site: format(first),
    ...call,
    callers: callers.map(format),
    frame: cutFrame(source, place, text.trim().length),
  };
}

/** The function that holds an address, from the symbol table, so without debug information too. */
export async function findFunction(
  lab: Lab,
  file: string,
  address: bigint,
): Promise<string | undefined> {
  const stdout = await lookUp(lab, ['--functions', '--demangle'], file, [address]);
  return /^[^?\n].*/.exec(stdout)?.[0];
}

/** The line lies in a file of the project, and not in a system header. */
export function isOwnLine({ path }: SourceLine): boolean {
  return isAbsolute(path) && !isInside(path, '/usr');
}

async function lookUp(
  { session }: Lab,
  flags: string[],
  file: string,
  addresses: readonly bigint[],
): Promise<string> {
  const args = [...flags, '-e', file, ...addresses.map((address) => address.toString(16))];
  const { stdout = '' } = await execa('addr2line', args, {
    reject: false,
    cancelSignal: session.signal,
  });
  return stdout;
}
