import { parseArgs } from 'node:util';
import yargs from 'yargs';
import { UsageError } from '../contract/errors.ts';
import { discardEarlierReports } from '../report/discard.ts';
import { version } from '../system/installation.ts';
import { suggest } from '../system/spelling.ts';
import { androidCommand } from './android.ts';
import { Call, type Command } from './command.ts';
import { doctorCommand } from './doctor.ts';
import { explainCommand } from './explain.ts';
import { initCommand } from './init.ts';
import { installCommand } from './install.ts';
import { listCommand } from './list.ts';
import { mergeCommand } from './merge.ts';
import { rebaselineCommand } from './rebaseline.ts';
import { sanityCommand } from './sanity.ts';
import type { Terminal } from './terminal.ts';
import { verifyCommand } from './verify.ts';

const COMMANDS: Command[] = [
  verifyCommand,
  sanityCommand,
  rebaselineCommand,
  explainCommand,
  mergeCommand,
  initCommand,
  listCommand,
  doctorCommand,
  androidCommand,
  installCommand,
];

const EXIT_CODES_HELP =
  'Exit codes: 0 all agreed, 1 a difference, 2 a wrong call or an unusable file, 3 a check was not made.';

/** Runs the command that `words` name, and resolves to its exit code. */
export async function parseCommandLine(words: string[], terminal: Terminal): Promise<number> {
  const nameIndex = words.findIndex((word) => word !== '--json');
  const name = words[nameIndex];
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (!command) return answerWithoutCommand(name);

  if (command.replacesReports && !words.some((word) => word === '--help' || word === '-h')) {
    const places = { config: { type: 'string' }, reports: { type: 'string' } } as const;
    await discardEarlierReports(parseArgs({ args: words, options: places, strict: false }).values);
  }

  // yargs reads any other value as false, and `--baseline=1` would turn that check off.
  const misread = words
    .slice(0, words.includes('--') ? words.indexOf('--') : undefined)
    .find(
      (word) =>
        command.flags[/^--([^=]+)=(?!true$|false$)/.exec(word)?.[1] ?? '']?.type === 'boolean',
    );
  if (misread !== undefined)
    throw new UsageError(
      `${misread} has a value, and that flag takes none. Write ${misread.split('=')[0]} by itself.`,
    );

  // yargs' own help is off, since it would take a scene named "help" for a call for help and exit 0.
  const parser = yargs(words.toSpliced(nameIndex, 1))
    .parserConfiguration({
      'parse-positional-numbers': false,
      'camel-case-expansion': false,
      'dot-notation': false,
    })
    .detectLocale(false)
    .help(false)
    .version(false)
    .usage(`Usage: samesim ${command.name} ${command.operands ?? ''}\n\n${command.summary}`)
    .options({ ...command.flags, help: { type: 'boolean', alias: 'h', describe: 'Show this' } })
    .epilogue(EXIT_CODES_HELP)
    .fail((message) => {
      throw new UsageError(`${message}. See \`samesim ${command.name} --help\`.`);
    });
  const { _: operands, ...flags } = parser.parseSync();
  const unknown = Object.keys(flags).find(
    (flag) => !Object.hasOwn(command.flags, flag) && !['$0', 'help', 'h'].includes(flag),
  );
  if (unknown !== undefined) {
    throw new UsageError(
      `${command.name} has no flag --${unknown}. ${suggest(
        `--${unknown}`,
        Object.keys(command.flags).map((flag) => `--${flag}`),
      )}`,
    );
  }
  if (flags.help) return show(await parser.getHelp());
  if (!command.operands && operands.length > 0)
    throw new UsageError(
      `${command.name} takes no arguments, and got ${JSON.stringify(operands[0])}.`,
    );
  return command.run(new Call(operands.map(String), flags), terminal);
}

function answerWithoutCommand(word: string | undefined): number {
  const names = COMMANDS.map(({ name }) => name);
  if (word === '--version' || word === '-v') return show(version);
  if (word === undefined)
    throw new UsageError(`Name a command: ${names.join(', ')}. See \`samesim --help\`.`);
  if (!['--help', '-h', 'help'].includes(word))
    throw new UsageError(`Unknown command ${JSON.stringify(word)}. ${suggest(word, names)}`);
  const lines = COMMANDS.map(
    ({ name, operands = '', summary }) => `  ${`${name} ${operands}`.padEnd(24)}${summary}`,
  );
  return show(
    [
      'Usage: samesim COMMAND [flags]',
      '',
      ...lines,
      '',
      'See `samesim COMMAND --help` for its flags.',
      EXIT_CODES_HELP,
    ].join('\n'),
  );
}

function show(text: string): number {
  console.log(text);
  return 0;
}
