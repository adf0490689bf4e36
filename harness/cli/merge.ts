import { formatReport } from '../report/terminal/report.ts';
import { PROJECT_FLAGS, type Command } from './command.ts';
import { REPORTS_FLAG } from './verify.ts';

export const mergeCommand: Command = {
  name: 'merge',
  operands: 'REPORT...',
  summary: 'Judge the reports of several shards or machines as one run',
  flags: {
    expect: {
      type: 'string',
      requiresArg: true,
      describe:
        'Platforms that must have run, as chromium,node@win32-x64 (default: the configured ones)',
    },
    reports: REPORTS_FLAG,
    ...PROJECT_FLAGS,
  },
  async run(call, terminal) {
    const { merge } = await import('../api/merge.ts');
    const report = await merge({
      files: call.operands,
      expect: call.list('expect'),
      reports: call.text('reports'),
      config: call.text('config'),
    });
    terminal.print(report, formatReport);
    return report.exitCode;
  },
};
