import { UsageError } from '../contract/errors.ts';
import type { Progress } from '../session/controls.ts';
import { defineCommand } from './command.ts';
import { numberFlag, RUN_FLAGS, substitutesOf, switchFlag, textFlag } from './flags.ts';

const LOG_INTERVAL_MS = 10_000;

export const huntCommand = defineCommand({
  name: 'hunt',
  operands: 'SCENE',
  summary: 'Try many seeds and inputs, and shrink the game that differs or crashes',
  flags: {
    tries: numberFlag('Games to try (default: 1000, for a minute at most)'),
    minutes: numberFlag('Start no game after this long'),
    shard: textFlag('Play one share of the games, as 2/4'),
    fresh: switchFlag('Give every game processes of its own, which is much slower'),
    ...RUN_FLAGS,
    repeat: numberFlag('Plain runs of each game on each platform'),
    seed: numberFlag('Decides the games, and seeds the variations (default: 1)'),
    'scene-seed': numberFlag('Give every game this seed, and vary only the inputs'),
    replay: textFlag("A replay to mutate, in the place of the scene's own inputs"),
  },
  async run({ operands, flags, options }, terminal) {
    const { tries, minutes, shard, fresh } = flags;
    const [scene] = operands;
    if (scene === undefined || operands.length > 1) {
      throw new UsageError(
        `hunt takes one scene, and got ${operands.length}. \`samesim list\` names them.`,
      );
    }
    const [{ hunt }, { formatHunt }] = await Promise.all([
      import('../api/hunt.ts'),
      import('../report/terminal/hunt.ts'),
    ]);
    const onProgress = withLogLines(options.onProgress);
    const call = { ...options, ...substitutesOf(flags), scene, tries, minutes, shard, fresh };
    const report = await hunt({ ...call, onProgress });
    terminal.print(report, formatHunt);
    return report.exitCode;
  },
});

/** A log gets a line only when a scene is done, and a hunt is one long scene. Each new stage gets one too. */
function withLogLines(show: (progress: Progress) => void): (progress: Progress) => void {
  let last = { stage: '', atMs: 0 };
  return (progress) => {
    const now = { stage: progress.event.replace(/\W.*/s, ''), atMs: performance.now() };
    const isDue = now.stage !== last.stage || now.atMs - last.atMs > LOG_INTERVAL_MS;
    if (isDue) last = now;
    show(isDue ? { ...progress, isSceneDone: true } : progress);
  };
}
