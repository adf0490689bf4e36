// Only help needs the whole of yargs, which takes a tenth of a small check to load.
import yargs, { type Argv } from 'yargs';
import type { Command } from './command.ts';

const EXIT_CODES =
  'Exit codes: 0 all agreed, 1 a difference, 2 a wrong call or an unusable file, 3 a check was not made.';

export function formatHelp(commands: readonly Command[]): Promise<string> {
  const page = createPage('COMMAND [flags]').wrap(null);
  for (const { name, operands = '', summary } of commands)
    page.command(`${name} ${operands}`, summary);
  return page.epilogue(`See \`samesim COMMAND --help\` for its flags.\n${EXIT_CODES}`).getHelp();
}

export function formatCommandHelp({
  name,
  operands = '',
  summary,
  flags,
}: Command): Promise<string> {
  const page = createPage(`${name} ${operands}\n\n${summary}`);
  for (const [flagName, { type, describe, default: byDefault }] of Object.entries(flags))
    page.option(flagName, { type, describe, ...(byDefault && { default: byDefault }) });
  return page
    .option('help', { type: 'boolean', alias: 'h', describe: 'Show this' })
    .epilogue(EXIT_CODES)
    .getHelp();
}

function createPage(usage: string): Argv {
  return yargs()
    .scriptName('')
    .detectLocale(false)
    .help(false)
    .version(false)
    .usage(`Usage: samesim ${usage}`);
}
