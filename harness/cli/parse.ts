import { parseArgs } from 'node:util';
import parser from 'yargs-parser';
import { UsageError } from '../contract/errors.ts';
import { discardEarlierReports } from '../report/discard.ts';
import { messageOf } from '../system/errors.ts';
import { version } from '../system/installation.ts';
import { suggest } from '../system/spelling.ts';
import { bisectCommand } from './bisect.ts';
import {
  explainCommand,
  mergeCommand,
  rebaselineCommand,
  sanityCommand,
  verifyCommand,
} from './checks.ts';
import type { Command } from './command.ts';
import { diffCommand } from './diff.ts';
import { optionsOf, type Flag } from './flags.ts';
import { huntCommand } from './hunt.ts';
import { indexCommand } from './index-command.ts';
import { initCommand } from './init.ts';
import { listCommand } from './list.ts';
import { mcpCommand } from './mcp.ts';
import { androidCommand, doctorCommand, installCommand } from './platforms.ts';
import type { Terminal } from './terminal.ts';

const COMMANDS = [
  verifyCommand,
  sanityCommand,
  rebaselineCommand,
  explainCommand,
  diffCommand,
  huntCommand,
  bisectCommand,
  mergeCommand,
  initCommand,
  listCommand,
  indexCommand,
  doctorCommand,
  androidCommand,
  installCommand,
  mcpCommand,
];

/**
 * Runs the command that `words` name, and resolves to its exit code.
 * It is found before yargs parses, since earlier reports must go before any refusal.
 */
export async function parseCommandLine(words: string[], terminal: Terminal): Promise<number> {
  const nameIndex = words.findIndex((word) => word !== '--json');
  const command = COMMANDS.find(({ name }) => name === words[nameIndex]);
  if (!command) return show(await answerWithoutCommand(words[nameIndex]));

  const flagWords = beforeOperands(words);
  if (command.replacesReports && !flagWords.includes('--help') && !flagWords.includes('-h')) {
    const places = { config: { type: 'string' }, reports: { type: 'string' } } as const;
    await discardEarlierReports(parseArgs({ args: words, options: places, strict: false }).values);
  }

  refuseValueOfSwitch(command, flagWords);
  refuseUnknownFlag(command, listMisreadFlags(flagWords));
  const { argv, error } = parseFlags(command, words.toSpliced(nameIndex, 1));
  const { _, ...given } = argv;
  if (error && !given.help) throw wrongCall(command, error.message);
  refuseUnknownFlag(command, Object.keys(given));
  if (given.help) return show(await (await import('./help.ts')).formatCommandHelp(command));
  const flags = readValues(command, given);
  const operands = _.map(String);
  if (!command.operands && operands.length > 0)
    throw new UsageError(
      `${command.name} takes no arguments, and got ${JSON.stringify(operands[0])}.`,
    );
  const options = { ...optionsOf(flags), ...terminal.controls };
  return command.run({ operands, flags, options }, terminal);
}

/** Known before the call is parsed, since a refusal is printed as JSON too. */
export function asksForJson(words: string[]): boolean {
  return beforeOperands(words).some((word) => word === '--json' || word === '--json=true');
}

/** After `--`, no word is a flag. */
function beforeOperands(words: string[]): string[] {
  const end = words.indexOf('--');
  return end < 0 ? words : words.slice(0, end);
}

function parseFlags({ flags }: Command, words: string[]): parser.DetailedArguments {
  const namesOf = (type: Flag['type']): string[] =>
    Object.keys(flags).filter((name) => flags[name]?.type === type);
  return parser.detailed(words, {
    boolean: [...namesOf('boolean'), 'help'],
    string: namesOf('string'),
    // NaN asks for one value, and for an error if there is none.
    narg: Object.fromEntries(namesOf('string').map((name) => [name, NaN])),
    alias: { help: 'h' },
    configuration: {
      'parse-positional-numbers': false,
      'camel-case-expansion': false,
      'dot-notation': false,
    },
  });
}

function readValues(command: Command, given: Record<string, unknown>): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [name, flag] of Object.entries(command.flags)) {
    const value = given[name] ?? flag.default;
    try {
      if (value !== undefined) values[name] = flag.coerce(value);
    } catch (error) {
      throw wrongCall(command, `--${name} ${messageOf(error)}`);
    }
  }
  return values;
}

function wrongCall({ name }: Command, reason: string): UsageError {
  return new UsageError(`${reason}. See \`samesim ${name} --help\`.`);
}

/** yargs reads any value but `true` as false, so `--baseline=1` would turn that check off. */
function refuseValueOfSwitch({ flags }: Command, words: string[]): void {
  for (const word of words) {
    const [, name = ''] = /^--([^=]+)=(?!true$|false$)/.exec(word) ?? [];
    if (flags[name]?.type === 'boolean')
      throw new UsageError(
        `${word} has a value, and that flag takes none. Write --${name} by itself.`,
      );
  }
}

/** yargs keeps flags in plain objects, so it misreads these names. */
function listMisreadFlags(words: string[]): string[] {
  return words
    .map((word) => /^(?:--(?:no-)?|-(?=_))([^=]+)/.exec(word)?.[1] ?? '')
    .filter((name) => name in Object.prototype || ['_', '--'].includes(name));
}

function refuseUnknownFlag({ name, flags }: Command, given: string[]): void {
  const known = Object.keys(flags);
  const unknown = given.find((flag) => ![...known, 'help', 'h'].includes(flag));
  if (unknown === undefined) return;
  const choices = known.map((flag) => `--${flag}`);
  throw new UsageError(`${name} has no flag --${unknown}. ${suggest(`--${unknown}`, choices)}`);
}

async function answerWithoutCommand(word: string | undefined): Promise<string> {
  const names = COMMANDS.map(({ name }) => name);
  if (word === '--version' || word === '-v') return version;
  if (word === undefined)
    throw new UsageError(`Name a command: ${names.join(', ')}. See \`samesim --help\`.`);
  if (!['--help', '-h', 'help'].includes(word))
    throw new UsageError(`Unknown command ${JSON.stringify(word)}. ${suggest(word, names)}`);
  return (await import('./help.ts')).formatHelp(COMMANDS);
}

function show(text: string): number {
  console.log(text);
  return 0;
}
