import { sanity } from '../api/verify.ts';
import { formatReport } from '../report/terminal/report.ts';
import { RUN_FLAGS, type Command } from './command.ts';

export const sanityCommand: Command = {
  name: 'sanity',
  operands: '[scene...]',
  summary: 'Compare two desktop runs, for use while coding',
  replacesReports: true,
  flags: {
    ...RUN_FLAGS,
    platform: { ...RUN_FLAGS.platform, describe: 'Platforms to run beside the desktop, as a,b' },
  },
  async run(call, terminal) {
    const report = await sanity({ ...call.options(), ...terminal.controls, scenes: call.operands });
    terminal.print(report, formatReport);
    return report.exitCode;
  },
};
