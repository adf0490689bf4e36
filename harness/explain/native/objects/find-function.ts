// Narrows one source file down to a function, by linking both of its object files and making each
// function weak in one of them.
import { writeFileSync } from 'node:fs';
import { PlatformError } from '../../../contract/errors.ts';
import { realLocation } from '../../../system/links.ts';
import { bisect } from '../../bisect.ts';
import type { Pair } from '../../explanation.ts';
import { ExperimentFailure, type Lab, type Side } from '../../lab.ts';
import { findFunction, findSourceLines, type SourceLine } from '../debug-info.ts';
import type { Linker, Objects } from './linker.ts';

/** These keep functions apart. Where that hides the difference, the next set is tried. */
const FLAG_SETS = [['-g', '-fno-inline', '-fPIC'], ['-g', '-fPIC'], ['-g']];

export interface Mix {
  lab: Lab;
  linkers: Pair<Linker>;
  /** The first side's. */
  objects: Objects;
  source: string;
  agreesWith(side: 0 | 1, mixed: Side): Promise<boolean>;
}

export interface FoundFunction {
  name: string;
  /** Where it starts. */
  start?: SourceLine;
}

/** An exported function whose other build changes the result by itself, if one is found. */
export async function findDifferingFunction(mix: Mix): Promise<FoundFunction | undefined> {
  for (const flags of FLAG_SETS) {
    try {
      const found = await search(mix, flags);
      if (found) return found;
    } catch (error) {
      // Each half has its own static variables, so such a program may well crash.
      if (!(error instanceof PlatformError || error instanceof ExperimentFailure)) throw error;
    }
  }
  return undefined;
}

async function search(mix: Mix, flags: string[]): Promise<FoundFunction | undefined> {
  const {
    lab,
    linkers: [linker, otherLinker],
    objects,
    source,
  } = mix;
  const run = (tool: string, ...args: string[]): Promise<string> =>
    linker.run({ cwd: lab.session.tempFolder, tool, args });
  const listSymbols = async (file: string): Promise<string[][]> =>
    (await run('nm', '--extern-only', '--defined-only', file))
      .split('\n')
      .map((line) => line.split(' '));
  const weaken = async (object: string, names: string[]): Promise<string> => {
    if (names.length === 0) return object;
    const [list, weakened] = [linker.newFile('txt'), linker.newFile('o')];
    writeFileSync(list, `${names.join('\n')}\n`);
    await run('objcopy', `--weaken-symbols=${list}`, object, weakened);
    return weakened;
  };
  const own = (await linker.compile(flags, source)).get(source) ?? '';
  const other = (await otherLinker.compile(flags, source)).get(source) ?? '';
  const symbols = await listSymbols(other);
  const functions = symbols.filter(([, type]) => type === 'T').map(([, , name = '']) => name);
  const take = async (taken: string[]): Promise<Side> => {
    const rest = symbols.map(([, , name = '']) => name).filter((name) => !taken.includes(name));
    const both = linker.newFile('o');
    await run('ld', '-r', await weaken(own, taken), await weaken(other, rest), '-o', both);
    return linker.link(new Map(objects).set(source, both));
  };

  // Where the halves can upset each other, through static variables or what the compiler assumed of
  // a callee, a mere change proves nothing. Only the other side's very result does.
  const areApart = flags.includes('-fPIC') && !/ [bd] /.test(await run('nm', other));
  const matters = async (taken: string[]): Promise<boolean> => {
    const mixed = await take(taken);
    return areApart ? !(await mix.agreesWith(0, mixed)) : mix.agreesWith(1, mixed);
  };

  if (!(await mix.agreesWith(0, await take([])))) return undefined;
  const count = await bisect(functions.length, (first) => matters(functions.slice(0, first)));
  const symbol = functions[count - 1];
  if (symbol === undefined) return undefined;
  if (!(await matters([symbol]))) return undefined;

  const name = await run('c++filt', symbol);
  const listing = await run('nm', '--line-numbers', '--defined-only', other);
  const row = listing.split('\n').find((candidate) => candidate.includes(` ${symbol}\t`)) ?? '';
  return { name, start: await findStart(mix, other, name, row) };
}

/** `row` is what nm says of the function: its address, and the line of its declaration. */
async function findStart(
  { lab, source }: Mix,
  object: string,
  name: string,
  row: string,
): Promise<SourceLine | undefined> {
  const [, address, path, line] = /^(\w+) .*\t(.+):(\d+)$/.exec(row) ?? [];
  if (path === undefined) return undefined;
  const declaration = { path, line: Number(line) };
  if (realLocation(path) === realLocation(source)) return declaration;
  // A member is declared in its class's header. The first instruction has some line of its body.
  const first = BigInt(`0x${address}`);
  if ((await findFunction(lab, object, first)) !== name) return declaration;
  return (await findSourceLines(lab, object, [first])).at(-1) ?? declaration;
}
