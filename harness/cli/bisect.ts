import { UsageError } from '../contract/errors.ts';
import { defineCommand } from './command.ts';
import { SESSION_FLAGS, SUBSTITUTE_FLAGS, substitutesOf, textFlag } from './flags.ts';

export const bisectCommand = defineCommand({
  name: 'bisect',
  operands: 'SCENE',
  summary: "Find the first commit that changed a scene's result",
  flags: {
    good: textFlag('A git revision that has the old result'),
    bad: textFlag('Where the search ends (default: HEAD, and then the working tree)'),
    ...SUBSTITUTE_FLAGS,
    ...SESSION_FLAGS,
  },
  async run({ operands, flags, options }, terminal) {
    const { good, bad } = flags;
    const [scene] = operands;
    if (scene === undefined || operands.length > 1 || good === undefined) {
      throw new UsageError(
        'bisect takes one scene, and a revision that has its old result, as in `samesim bisect pile --good v1.0`.',
      );
    }
    const [{ bisect }, { formatBisection }] = await Promise.all([
      import('../api/bisect.ts'),
      import('../report/terminal/bisection.ts'),
    ]);
    const onProgress = terminal.showEveryEvent;
    const call = { ...options, ...substitutesOf(flags), scene, good, bad, onProgress };
    const report = await bisect(call);
    terminal.print(report, formatBisection);
    return report.exitCode;
  },
});
