import { defineCommand } from './command.ts';
import { RUN_FLAGS, textFlag } from './flags.ts';

export const diffCommand = defineCommand({
  name: 'diff',
  operands: 'DUMP DUMP',
  summary: "Find where two players' desync dumps part",
  flags: {
    scene: textFlag('Replay both games in this scene, and go on to explain'),
    ...RUN_FLAGS,
  },
  async run({ operands: files, flags: { scene }, options }, terminal) {
    const [{ diff }, { formatDiff }] = await Promise.all([
      import('../api/diff.ts'),
      import('../report/terminal/diff.ts'),
    ]);
    const report = await diff({ ...options, files, scene });
    terminal.print(report, formatDiff);
    return report.exitCode;
  },
});
