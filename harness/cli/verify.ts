import { verify } from '../api/verify.ts';
import { formatReport } from '../report/terminal/report.ts';
import { RUN_FLAGS, type Command } from './command.ts';

export const verifyCommand: Command = {
  name: 'verify',
  operands: '[scene...]',
  summary: 'Compare runs, variations, platforms and baselines',
  flags: { ...RUN_FLAGS, baseline: { type: 'boolean', describe: 'Compare with the baselines. --no-baseline leaves that out', default: true } },
  async run(call, terminal) {
    const report = await verify({ ...call.options(), ...terminal.controls, scenes: call.operands, baseline: call.boolean('baseline') });
    terminal.print(report, formatReport);
    return report.exitCode;
  },
};
