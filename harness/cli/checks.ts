// The commands that end in a report.
import { sanity, verify } from '../api/verify.ts';
import { UsageError } from '../contract/errors.ts';
import type { Report } from '../report/report.ts';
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
  },
  async run({ operands: scenes, flags, options }, terminal) {
    const { baseline, shard, reports } = flags;
    const call = { ...options, ...substitutesOf(flags), scenes, baseline, shard, reports };
    return conclude(await verify(call), terminal);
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
  },
  run: async ({ operands: scenes, flags, options }, terminal) =>
    conclude(await sanity({ ...options, ...substitutesOf(flags), scenes }), terminal),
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
    ...RUN_FLAGS,
  },
  async run({ operands: scenes, flags, options }, terminal) {
    const { reason, from, 'drop-platform': dropPlatforms, prune } = flags;
    const { rebaseline } = await import('../api/rebaseline.ts');
    const report = await rebaseline({ ...options, scenes, reason, from, dropPlatforms, prune });
    return conclude(report, terminal);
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
    const report = await explain({ ...options, ...substitutesOf(flags), scene, against, baseline });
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
