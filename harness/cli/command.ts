import type { Options as Flag } from 'yargs';
import { UsageError } from '../contract/errors.ts';
import type { Options } from '../project/project.ts';
import type { Terminal } from './terminal.ts';

export interface Command {
  name: string;
  /** Such as `[scene...]`. Without it the command takes no arguments. */
  operands?: string;
  summary: string;
  flags: Record<string, Flag>;
  /** The last run's reports go even if this call is refused. */
  replacesReports?: true;
  /** Resolves to the exit code. */
  run(call: Call, terminal: Terminal): Promise<number>;
}

export const PROJECT_FLAGS: Record<string, Flag> = {
  config: {
    type: 'string',
    requiresArg: true,
    describe: 'The config file (default: samesim.config.json, if there is one)',
  },
  json: { type: 'boolean', describe: 'Print one JSON document' },
};

export const RUN_FLAGS: Record<string, Flag> = {
  platform: {
    type: 'string',
    requiresArg: true,
    describe: 'Platforms, as a,b (default: node,chromium). node always runs',
  },
  variation: { type: 'string', requiresArg: true, describe: 'Variations, as a,b or all' },
  repeat: {
    type: 'string',
    requiresArg: true,
    describe: 'Plain runs on each platform, to hunt rare faults',
  },
  timeout: {
    type: 'string',
    requiresArg: true,
    describe: 'Seconds that a run may go without progress (default: 60)',
  },
  jobs: {
    type: 'string',
    requiresArg: true,
    describe: 'Runs at a time (default: the number of cores)',
  },
  seed: { type: 'string', requiresArg: true, describe: "The variations' seed (default: 1)" },
  ...PROJECT_FLAGS,
};

/** A command's arguments. */
export class Call {
  readonly operands: string[];
  private readonly flags: Record<string, unknown>;

  constructor(operands: string[], flags: Record<string, unknown>) {
    this.operands = operands;
    this.flags = flags;
  }

  /** What RUN_FLAGS stand for. */
  options(): Options {
    return {
      config: this.text('config'),
      platforms: this.list('platform'),
      variations: this.list('variation'),
      repeat: this.number('repeat'),
      timeout: this.number('timeout'),
      jobs: this.number('jobs'),
      seed: this.number('seed'),
    };
  }

  boolean(flag: string): boolean | undefined {
    return [this.flags[flag]].flat().at(-1) as boolean | undefined;
  }

  text(flag: string): string | undefined {
    const values = this.texts(flag);
    if (values.length > 1)
      throw new UsageError(`--${flag} is given ${values.length} times. Give it once.`);
    return values[0];
  }

  /** A repeated flag adds to the list. */
  list(flag: string): string[] | undefined {
    const values = this.texts(flag);
    const names = values
      .flatMap((value) => value.split(','))
      .map((name) => name.trim())
      .filter((name) => name !== '');
    // An unset shell variable must not shrink the check.
    if (values.some((value) => /^[\s,]*$/.test(value)))
      throw new UsageError(`--${flag} is empty. Give it names, as a,b.`);
    return values.length > 0 ? names : undefined;
  }

  private number(flag: string): number | undefined {
    const text = this.text(flag);
    if (text !== undefined && !/^-?\d*\.?\d+$/.test(text))
      throw new UsageError(`--${flag} is ${JSON.stringify(text)}. Give it a number.`);
    return text === undefined ? undefined : Number(text);
  }

  private texts(flag: string): string[] {
    const values = [this.flags[flag] ?? []].flat();
    if (values.some((value) => typeof value !== 'string'))
      throw new UsageError(`There is no --no-${flag}. Leave --${flag} out instead.`);
    return values as string[];
  }
}
