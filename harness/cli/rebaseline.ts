import { formatReport } from '../report/terminal/report.ts';
import { RUN_FLAGS, type Command } from './command.ts';

export const rebaselineCommand: Command = {
  name: 'rebaseline',
  operands: '[scene...]',
  summary: 'Store the agreed result after a deliberate change',
  flags: {
    reason: {
      type: 'string',
      requiresArg: true,
      describe: 'What changed and why. The baseline keeps it',
    },
    from: {
      type: 'string',
      requiresArg: true,
      describe: 'Store the agreed result in this report of merge or verify, and run nothing',
    },
    'drop-platform': {
      type: 'string',
      requiresArg: true,
      describe: 'Platforms that the old baselines list and the new ones may leave out',
    },
    prune: {
      type: 'boolean',
      describe: 'Remove baselines whose scene is gone. Without --reason, do only that',
    },
    ...RUN_FLAGS,
  },
  async run(call, terminal) {
    const { rebaseline } = await import('../api/rebaseline.ts');
    const report = await rebaseline({
      ...call.options(),
      ...terminal.controls,
      scenes: call.operands,
      reason: call.text('reason'),
      from: call.text('from'),
      dropPlatforms: call.list('drop-platform'),
      prune: call.boolean('prune'),
    });
    terminal.print(report, formatReport);
    return report.exitCode;
  },
};
