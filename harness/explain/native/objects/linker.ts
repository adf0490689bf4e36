// Compiles and links again by a build's own commands, into a folder of its own.
import { copyFileSync, mkdtempSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../contract/errors.ts';
import { isFile, isInside } from '../../../system/folders.ts';
import { adviseInstalling, BINUTILS } from '../../../system/install-advice.ts';
import type { Lab, Side } from '../../lab.ts';
import { programOf, withProgram } from '../builds.ts';
import { planLink, type LinkPlan, type Unit } from './link-plan.ts';
import { recordBuild, type Command } from './record-build.ts';

/** An object file for each source file. */
export type Objects = Map<string, string>;

export class Linker {
  readonly #lab: Lab;
  readonly #side: Side;
  readonly #plan: LinkPlan;
  readonly #folder: string;
  #fileCount = 0;

  static async create(lab: Lab, side: Side): Promise<Linker> {
    const plan = planLink(await recordBuild(lab, side), programOf(side)?.file ?? '');
    if (plan.units.length > 0) return new Linker(lab, side, plan);
    throw new PlatformError(
      `the build for ${side.label} was not seen to compile its program`,
      'Put its object files in {work}',
    );
  }

  constructor(lab: Lab, side: Side, plan: LinkPlan) {
    this.#lab = lab;
    this.#side = side;
    this.#plan = plan;
    this.#folder = mkdtempSync(join(lab.session.tempFolder, 'mix-'));
  }

  /** With no flags, these are the build's own object files, where it kept them. */
  async compile(flags: readonly string[] = [], onlySource?: string): Promise<Objects> {
    const objects: Objects = new Map();
    for (const unit of this.#plan.units) {
      if (onlySource !== undefined && unit.source !== onlySource) continue;
      const object = this.newFile('o');
      if (flags.length === 0 && unit.object && isFile(unit.object))
        copyFileSync(unit.object, object);
      else
        await this.run({
          ...unit,
          args: [...unit.args, ...flags, '-w', '-c', unit.source, '-o', object],
        });
      objects.set(unit.source, object);
    }
    return objects;
  }

  /** This side, with a program made of these object files. */
  async link(objects: Objects): Promise<Side> {
    const { cwd, tool, words, output } = this.#plan;
    const pathOf = (part: Unit | string): string =>
      typeof part === 'string' ? part : (objects.get(part.source) ?? part.source);
    // An object file must not be read as source. But g++ leaves out its library if every input follows a -x.
    const asObject = words.some((word) => typeof word === 'string' && word.startsWith('-x'))
      ? ['-x', 'none']
      : [];
    const args: string[] = [];
    for (const word of words) {
      if (typeof word === 'string') args.push(word);
      else if ('source' in word) args.push(...asObject, pathOf(word));
      else {
        const archive = this.newFile('a');
        await this.run({
          cwd,
          tool: word.tool,
          args: ['qcs', archive, ...word.members.map(pathOf)],
        });
        args.push(archive);
      }
    }
    // A program may look for its data beside itself.
    const isScratch = isInside(output, this.#lab.session.tempFolder);
    const file = join(isScratch ? dirname(output) : this.#folder, basename(this.newFile('mix')));
    await this.run({ cwd, tool, args: [...args, '-w', '-o', file] });
    return withProgram(this.#side, { file });
  }

  /** The flags with which the build compiles a source file. */
  flagsOf(source: string): readonly string[] {
    return this.#plan.units.find((unit) => unit.source === source)?.args ?? [];
  }

  newFile(extension: string): string {
    return join(this.#folder, `${++this.#fileCount}.${extension}`);
  }

  /** Gives what the command prints. */
  async run({ cwd, tool, args }: Command): Promise<string> {
    const { signal } = this.#lab.session;
    const options = { cwd, reject: false, stdin: 'ignore', cancelSignal: signal } as const;
    const { failed, exitCode, stdout, stderr } = await execa(tool, args, options);
    signal.throwIfAborted();
    if (!failed) return stdout;
    if (exitCode === undefined)
      throw new PlatformError(`it needs ${tool}`, adviseInstalling(BINUTILS));
    const lines = stderr.split('\n');
    const telling = lines.find((line) => /error|undefined/i.test(line)) ?? lines[0] ?? '';
    throw new PlatformError(
      `${basename(tool)} failed on the two builds' files: ${telling.slice(0, 200)}`,
    );
  }
}
