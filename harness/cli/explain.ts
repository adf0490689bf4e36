import { UsageError } from '../contract/errors.ts';
import { RUN_FLAGS, type Command } from './command.ts';

export const explainCommand: Command = {
  name: 'explain',
  operands: 'SCENE',
  summary: 'Find the first difference and its cause',
  flags: {
    against: {
      type: 'string',
      requiresArg: true,
      describe: 'Compare the working tree with this git revision',
    },
    ...RUN_FLAGS,
    baseline: {
      type: 'boolean',
      describe: 'Compare with the baseline, if there is one. --no-baseline leaves that out',
      default: true,
    },
  },
  async run(call, terminal) {
    const [scene, ...others] = call.operands;
    if (scene === undefined || others.length > 0) {
      throw new UsageError(
        `explain takes one scene, and got ${call.operands.length}. \`samesim verify\` names those that differ.`,
      );
    }
    const [{ explain }, { formatExplanation }] = await Promise.all([
      import('../api/explain.ts'),
      import('../report/terminal/explanation.ts'),
    ]);
    const report = await explain({
      ...call.options(),
      ...terminal.controls,
      scene,
      against: call.text('against'),
      baseline: call.boolean('baseline'),
    });
    terminal.print(report, formatExplanation);
    return report.exitCode;
  },
};
