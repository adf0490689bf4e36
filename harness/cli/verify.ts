import { verify } from '../api/verify.ts';
import { formatReport } from '../report/terminal/report.ts';
import { RUN_FLAGS, type Command } from './command.ts';

export const REPORTS_FLAG = {
  type: 'string',
  requiresArg: true,
  describe: 'The folder to write the reports to (default: reports)',
} as const;

export const verifyCommand: Command = {
  name: 'verify',
  operands: '[scene...]',
  summary: 'Compare runs, variations, platforms and baselines',
  replacesReports: true,
  flags: {
    ...RUN_FLAGS,
    baseline: {
      type: 'boolean',
      describe: 'Compare with the baselines. --no-baseline leaves that out',
      default: true,
    },
    shard: {
      type: 'string',
      requiresArg: true,
      describe: 'Run one share of the scenes, as 2/4. merge joins the reports',
    },
    reports: REPORTS_FLAG,
  },
  async run(call, terminal) {
    const report = await verify({
      ...call.options(),
      ...terminal.controls,
      scenes: call.operands,
      baseline: call.boolean('baseline'),
      shard: call.text('shard'),
      reports: call.text('reports'),
    });
    terminal.print(report, formatReport);
    return report.exitCode;
  },
};
