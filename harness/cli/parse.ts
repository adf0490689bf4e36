import { parseArgs } from 'node:util';
import yargs, { type Argv } from 'yargs';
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
import { optionsOf } from './flags.ts';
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

const EXIT_CODES_HELP =
  'Exit codes: 0 all agreed, 1 a difference, 2 a wrong call or an unusable file, 3 a check was not made.';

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
  const parser = createCommandParser(command);
  const { _, ...flags } = parser.parseSync(words.toSpliced(nameIndex, 1));
  refuseUnknownFlag(
    command,
    Object.keys(flags).filter((flag) => flag !== '$0'),
  );
  if (flags.help) return show(await parser.getHelp());
  const operands = _.map(String);
  if (!command.operands && operands.length > 0)
    throw new UsageError(
      `${command.name} takes no arguments, and got ${JSON.stringify(operands[0])}.`,
    );
  const options = { ...optionsOf(flags as object), ...terminal.controls };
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

/** yargs' own --help is off, since it would answer a scene named "help" too, with exit 0. */
function createParser(usage: string): Argv {
  return yargs()
    .scriptName('')
    .detectLocale(false)
    .help(false)
    .version(false)
    .usage(`Usage: samesim ${usage}`);
}

function createCommandParser({ name, operands = '', summary, flags }: Command): Argv {
  const parser = createParser(`${name} ${operands}\n\n${summary}`)
    .parserConfiguration({
      'parse-positional-numbers': false,
      'camel-case-expansion': false,
      'dot-notation': false,
    })
    .epilogue(EXIT_CODES_HELP)
    .fail((message) => {
      throw new UsageError(`${message}. See \`samesim ${name} --help\`.`);
    });
  for (const [flagName, flag] of Object.entries(flags)) {
    const coerce = (given: unknown): unknown => {
      try {
        return flag.coerce(given);
      } catch (error) {
        throw new UsageError(`--${flagName} ${messageOf(error)}`);
      }
    };
    parser.option(flagName, { ...flag, coerce });
  }
  return parser
    .option('help', { type: 'boolean', alias: 'h', describe: 'Show this' })
    .skipValidation('help');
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

/** yargs keeps flags in plain objects, so it crashes on these names, or takes them for its own. */
function listMisreadFlags(words: string[]): string[] {
  return words
    .map((word) => /^(?:--(?:no-)?|-(?=_))([^=]+)/.exec(word)?.[1] ?? '')
    .filter((name) => name in Object.prototype || ['_', '$0', '--'].includes(name));
}

/** yargs' strict mode names no near miss. */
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
  const parser = createParser('COMMAND [flags]').wrap(null);
  for (const { name, operands = '', summary } of COMMANDS)
    parser.command(`${name} ${operands}`, summary);
  return parser
    .epilogue(`See \`samesim COMMAND --help\` for its flags.\n${EXIT_CODES_HELP}`)
    .getHelp();
}

function show(text: string): number {
  console.log(text);
  return 0;
}
