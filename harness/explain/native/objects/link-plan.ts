// Reads from a build's commands how its program is linked, and how each part of it was compiled.
import { basename, parse, resolve } from 'node:path';
import { PlatformError } from '../../../contract/errors.ts';
import { isFile } from '../../../system/folders.ts';
import { unique } from '../../../system/lists.ts';
import type { Command } from './record-build.ts';

const COMPILER = /(^|-)(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-[\d.]+)?$/;
const ARCHIVER = /(^|-)ar(-[\d.]+)?$/;
const SOURCE = /^[^-].*\.(c|cc|cpp|cxx|c\+\+|C)$/;
const LINKER_INPUT = /^-l|^[^-].*\.(o|obj|a|so[\d.]*)$/;

/** One source file. Its command has no input and no output. */
export interface Unit extends Command {
  source: string;
  /** Absent if one command both compiles and links. */
  object?: string;
}

export interface Archive {
  tool: string;
  /** A path stands for an object file that this build was not seen to compile. */
  members: (Unit | string)[];
}

export interface LinkPlan extends Pick<Command, 'cwd' | 'tool'> {
  /** The arguments, without the output. */
  words: (string | Unit | Archive)[];
  units: Unit[];
  output: string;
}

export function planLink(commands: readonly Command[], program: string): LinkPlan {
  const compilers = commands.filter(
    ({ tool, args }) =>
      COMPILER.test(basename(tool)) && !args.some((word) => /^-(cc1|E$|S$)/.test(word)),
  );
  const links = compilers.filter(
    (command) =>
      !command.args.some((word) => /^-(c|shared)$/.test(word)) && isFile(outputOf(command) ?? ''),
  );
  const link =
    links.findLast((command) => basename(outputOf(command) ?? '') === basename(program)) ??
    links.at(-1);
  if (!link) throw new PlatformError('no GCC or Clang was seen to link the program');

  const objects = new Map(
    compilers
      .filter(({ args }) => args.includes('-c'))
      .flatMap((command) =>
        withoutOutputs(command.args)
          .filter((word) => SOURCE.test(word))
          .map((source) => {
            const object = outputOf(command) ?? resolve(command.cwd, `${parse(source).name}.o`);
            return [object, { ...unitOf(command, source), object }] as const;
          }),
      ),
  );
  const archives = listArchives(commands, objects);
  const words = withoutOutputs(link.args).map((word) => {
    if (SOURCE.test(word)) return unitOf(link, word);
    const path = resolve(link.cwd, word);
    const library = word.startsWith('-l')
      ? [...archives].find(([file]) => basename(file) === `lib${word.slice(2)}.a`)?.[1]
      : undefined;
    return objects.get(path) ?? archives.get(path) ?? library ?? word;
  });
  const units = words
    .flatMap((word) => (typeof word !== 'string' && 'members' in word ? word.members : [word]))
    .filter((word) => typeof word !== 'string');
  return {
    cwd: link.cwd,
    tool: link.tool,
    words,
    units: unique(units),
    output: outputOf(link) ?? '',
  };
}

function listArchives(
  commands: readonly Command[],
  objects: Map<string, Unit>,
): Map<string, Archive> {
  const archives = new Map<string, Archive>();
  for (const { cwd, tool, args } of commands.filter((command) =>
    ARCHIVER.test(basename(command.tool)),
  )) {
    const [archive, ...files] = args
      .filter((word) => LINKER_INPUT.test(word))
      .map((word) => resolve(cwd, word));
    if (archive === undefined) continue;
    const members = [
      ...(archives.get(archive)?.members ?? []),
      ...files.map((file) => objects.get(file) ?? file),
    ];
    archives.set(archive, { tool, members: unique(members) });
  }
  return archives;
}

function unitOf({ cwd, tool, args }: Command, source: string): Unit {
  const flags = withoutOutputs(args).filter(
    (word) => !SOURCE.test(word) && !LINKER_INPUT.test(word),
  );
  return { cwd, tool, args: flags, source: resolve(cwd, source) };
}

function outputOf({ cwd, args }: Command): string | undefined {
  const index = args.findLastIndex((word) => word.startsWith('-o'));
  const path = args[index] === '-o' ? args[index + 1] : args[index]?.slice(2);
  return path === undefined ? undefined : resolve(cwd, path);
}

/** So that running the command again writes nothing where the build did. */
function withoutOutputs(args: readonly string[]): string[] {
  return args.filter(
    (word, index) =>
      !/^-(o|M|save-temps|Wp,-M|Wl,-+(Map|dependency-file))/.test(word) &&
      !/^-(o|MF|MT|MQ|MJ)$/.test(args[index - 1] ?? ''),
  );
}
