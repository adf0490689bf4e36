// The commands that end in a report.
import { sanity, verify } from '../api/verify.ts';
import { UsageError } from '../contract/errors.ts';
import { formatMarkdown } from '../report/markdown.ts';
import type { RebaselineReport, Report } from '../report/report.ts';
import { formatReport } from '../report/terminal/report.ts';
import { defineCommand } from './command.ts';
import {
  listFlag,
  PROJECT_FLAGS,
  RUN_FLAGS,
  SUBSTITUTE_FLAGS,
  substitutesOf,
  switchFlag,
  textFlag,
} from './flags.ts';
import type { Terminal } from './terminal.ts';
import { runWatch, WATCH_FLAG } from './watch.ts';

const REPORTS_FLAG = textFlag('The folder to write the reports to (default: reports)');

export const verifyCommand = defineCommand({
  name: 'verify',
  operands: '[scene...]',
  summary: 'Compare runs, variations, platforms and baselines',
  replacesReports: true,
  flags: {
    ...RUN_FLAGS,
    ...SUBSTITUTE_FLAGS,
    baseline: switchFlag('Compare with the baselines. --no-baseline leaves that out', true),
    shard: textFlag('Run one share of the scenes, as 2/4. merge joins the reports'),
    reports: REPORTS_FLAG,
    watch: WATCH_FLAG,
  },
  async run({ operands: scenes, flags, options }, terminal) {
    const { baseline, shard, reports } = flags;
    const call = { ...options, ...substitutesOf(flags), scenes, baseline, reports };
    if (!flags.watch) return conclude(await verify({ ...call, shard }), terminal);
    if (shard !== undefined)
      throw new UsageError('--watch does not go with --shard. Name the scenes to watch instead.');
    return runWatch({ ...call, command: 'verify' }, terminal);
  },
});

export const sanityCommand = defineCommand({
  name: 'sanity',
  operands: '[scene...]',
  summary: 'Compare two desktop runs, for use while coding',
  replacesReports: true,
  flags: {
    ...RUN_FLAGS,
    ...SUBSTITUTE_FLAGS,
    platform: listFlag('Platforms to run beside the desktop, as a,b'),
    watch: WATCH_FLAG,
  },
  async run({ operands: scenes, flags, options }, terminal) {
    const call = { ...options, ...substitutesOf(flags), scenes };
    return flags.watch ? runWatch(call, terminal) : conclude(await sanity(call), terminal);
  },
});

export const rebaselineCommand = defineCommand({
  name: 'rebaseline',
  operands: '[scene...]',
  summary: 'Store the agreed result after a deliberate change',
  flags: {
    reason: textFlag('What changed and why. The baseline keeps it'),
    from: textFlag('Store the agreed result in this report of merge or verify, and run nothing'),
    'drop-platform': listFlag(
      'Platforms that the old baselines list and the new ones may leave out',
    ),
    prune: switchFlag('Remove baselines whose scene is gone. Without --reason, do only that'),
    'dry-run': switchFlag('Say what would be stored and what moved, and write nothing'),
    markdown: switchFlag('Print the summary as Markdown, for a pull request'),
    ...RUN_FLAGS,
  },
  async run({ operands: scenes, flags, options }, terminal) {
    const { reason, from, 'drop-platform': dropPlatforms, prune, 'dry-run': dryRun } = flags;
    if (flags.markdown && flags.json)
      throw new UsageError('--markdown and --json both take standard output. Give one of them.');
    const [{ rebaseline }, { formatRebaseline }] = await Promise.all([
      import('../api/rebaseline.ts'),
      import('../report/terminal/rebaseline.ts'),
    ]);
    const call = { ...options, scenes, reason, from, dropPlatforms, prune, dryRun };
    const format = flags.markdown ? formatMarkdown : formatRebaseline;
    const report = await rebaseline(call).catch((error: unknown) => {
      // The scenes that can be used have their summary all the same.
      if (!(error instanceof UsageError && error.report)) throw error;
      terminal.print(error.report as RebaselineReport, format);
      throw new UsageError(error.message);
    });
    terminal.print(report, format);
    return report.exitCode;
  },
});

export const explainCommand = defineCommand({
  name: 'explain',
  operands: 'SCENE',
  summary: 'Find the first difference and its cause',
  flags: {
    against: textFlag('Compare the working tree with this git revision'),
    ...RUN_FLAGS,
    ...SUBSTITUTE_FLAGS,
    baseline: switchFlag(
      'Compare with the baseline, if there is one. --no-baseline leaves that out',
      true,
    ),
  },
  async run({ operands, flags, options }, terminal) {
    const { against, baseline } = flags;
    const [scene] = operands;
    if (scene === undefined || operands.length > 1) {
      throw new UsageError(
        `explain takes one scene, and got ${operands.length}. \`samesim verify\` names those that differ.`,
      );
    }
    const [{ explain }, { formatExplanation }] = await Promise.all([
      import('../api/explain.ts'),
      import('../report/terminal/explanation.ts'),
    ]);
    const report = await explain({
      ...options,
      ...substitutesOf(flags),
      scene,
      against,
      baseline,
      onProgress: terminal.showEveryEvent,
    });
    terminal.print(report, formatExplanation);
    return report.exitCode;
  },
});

export const mergeCommand = defineCommand({
  name: 'merge',
  operands: 'REPORT...',
  summary: 'Judge the reports of several shards or machines as one run',
  flags: {
    expect: listFlag(
      'Platforms that must have run, as chromium,node@win32-x64 (default: the configured ones)',
    ),
    reports: REPORTS_FLAG,
    ...PROJECT_FLAGS,
  },
  async run({ operands: files, flags: { expect, reports, config } }, terminal) {
    const { merge } = await import('../api/merge.ts');
    return conclude(await merge({ files, expect, reports, config }), terminal);
  },
});

function conclude(report: Report, terminal: Terminal): number {
  terminal.print(report, formatReport);
  return report.exitCode;
}
