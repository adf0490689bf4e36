// Runs a program with preload/libm.c between it and libm.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlatformError } from '../../../contract/errors.ts';
import type { RunResult } from '../../../contract/run.ts';
import { isFile } from '../../../system/folders.ts';
import { buildPreloadLibrary } from '../../../system/preload-library.ts';
import { bisect } from '../../bisect.ts';
import { firstDifference } from '../../compare-results.ts';
import type { Lab, Side } from '../../lab.ts';
import { compilerFor, NO_CONTRACTION, programOf, withProgram } from '../builds.ts';
import { BINARY, UNARY } from './functions.ts';
import { makePortableHeader } from './portable-header.ts';

/** The variables that preload/libm.c describes, without their prefix. */
export type Settings = Partial<Record<'RECORD' | 'REPLAY' | 'LIBRARY' | 'LIMIT', string>>;

/** The counts may include calls after the step, since a program runs ahead of its reader. */
export interface WatchedRun {
  result: RunResult;
  calls: number;
  changed: number;
  unrecorded: number;
}

export interface Call {
  name: string;
  args: [number, number];
  own: number;
  other: number;
  step: number;
  /** Innermost first. */
  frames: { file: string; address: bigint }[];
}

export class Interposer {
  readonly side: Side;
  readonly #lab: Lab;
  readonly #library: string;
  readonly #step: number;

  /** Its runs stop at `step`. */
  static async create(lab: Lab, side: Side, step: number): Promise<Interposer> {
    const { tempFolder, signal } = lab.session;
    const list = (names: string[]): string => names.map((name) => `X(${name})`).join(' ');
    const library = await buildPreloadLibrary('libm', tempFolder, signal, {
      compiler: compilerFor(side),
      flags: [`-DUNARY(X)=${list(UNARY)}`, `-DBINARY(X)=${list(BINARY)}`, '-pthread'],
    });
    return new Interposer(lab, side, library, step);
  }

  constructor(lab: Lab, side: Side, library: string, step: number) {
    this.side = side;
    this.#lab = lab;
    this.#library = library;
    this.#step = step;
  }

  /** For another build of the same side. */
  on(side: Side): Interposer {
    return new Interposer(this.#lab, side, this.#library, this.#step);
  }

  newFile(): string {
    return join(mkdtempSync(join(this.#lab.session.tempFolder, 'libm-')), 'file');
  }

  /** musl's libm as a shared library, for `LIBRARY`. */
  async buildMusl(): Promise<string> {
    const { tempFolder, signal } = this.#lab.session;
    const header = this.newFile();
    writeFileSync(header, await makePortableHeader(signal));
    return buildPreloadLibrary('libm-musl', tempFolder, signal, {
      compiler: compilerFor(this.side),
      flags: [NO_CONTRACTION, '-include', header],
    });
  }

  async run(settings: Settings): Promise<WatchedRun> {
    const file = this.newFile();
    const result = await this.#lab.run(this.#sideWith({ ...settings, COUNTS: file }), {
      stopAtStep: this.#step,
    });
    if (!isFile(file))
      throw new PlatformError(
        `LD_PRELOAD does not reach the program of ${this.side.label}`,
        'Link it without -static',
      );
    const counts = readFileSync(file);
    const count = (index: number): number => Number(counts.readBigUInt64LE(8 * index));
    return { result, calls: count(0), changed: count(1), unrecorded: count(2) };
  }

  /** How many results `settings` must change before the sim's result changes. */
  async countUpToEffect(settings: Settings): Promise<number> {
    const [own, { changed }] = await Promise.all([this.run({}), this.run(settings)]);
    return bisect(changed, async (limit) => {
      const { result } = await this.run({ ...settings, LIMIT: String(limit) });
      return firstDifference(result, own.result) !== undefined;
    });
  }

  /** The last call that these settings change. */
  async findLastCall(settings: Settings): Promise<Call | undefined> {
    const file = this.newFile();
    const side = this.#sideWith({ ...settings, COUNTS: this.newFile(), REPORT: file });
    const { failure } = await this.#lab.tryRun(side, { stopAtStep: this.#step });
    if (!isFile(file)) return undefined;
    const [head = '', ...callers] = readFileSync(file, 'utf8').split('\n').slice(0, -1);
    const [name = '', ...numbers] = head.split(' ');
    const [x = 0, y = 0, own = 0, other = 0] = numbers.map((text) =>
      Number(text.replace('inf', 'Infinity')),
    );
    const frames = callers.map((line) => ({
      address: BigInt(`0x${line.split(' ')[0]}`),
      // The loader has no name for the program itself.
      file: line.slice(line.indexOf(' ') + 1) || (programOf(this.side)?.file ?? ''),
    }));
    return { name, args: [x, y], own, other, step: failure?.step ?? this.#step, frames };
  }

  #sideWith(settings: Partial<Record<string, string>>): Side {
    const variables = Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : [[`SAMESIM_LIBM_${name}`, value] as const],
    );
    const preloads = [this.#library, programOf(this.side)?.env.LD_PRELOAD].filter(Boolean);
    return withProgram(this.side, {
      env: { ...Object.fromEntries(variables), LD_PRELOAD: preloads.join(':') },
    });
  }
}
