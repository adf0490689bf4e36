import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import { judgeScenes } from '../judge/judge.ts';
import { checkExpectation } from '../judge/merge/expected.ts';
import { joinReports } from '../judge/merge/join.ts';
import { checkMergeable } from '../judge/merge/mergeable.ts';
import { CONFIG_FILE_NAME } from '../project/config.ts';
import { openProject, type Options } from '../project/project.ts';
import { adoptCaptures } from '../report/captures.ts';
import { commandOfReportIn } from '../report/discard.ts';
import { findReports } from '../report/read/find.ts';
import { createReport, rejectIfError, type Report } from '../report/report.ts';
import { removeReports, REPORT_FILE, withReportsFolder, writeReports } from '../report/write.ts';
import { parseWith } from '../system/json-file.ts';

export interface MergeOptions extends Pick<Options, 'cwd' | 'config'> {
  /** Reports of `verify`: files, folders to search, or globs. */
  files: readonly string[];
  /** The platforms that must have run, each as `NAME` or `NAME@OS-ARCH`. The default is the configured ones. */
  expect?: readonly string[];
  /** The folder to write the merged reports to. */
  reports?: string;
}

const word = z.string().check(z.minLength(1));

const optionsSchema = z.strictObject({
  files: z.array(word),
  expect: z.optional(z.array(word).check(z.minLength(1))),
  reports: z.optional(word),
  cwd: z.optional(z.string()),
  config: z.optional(word),
});

/** Joins reports and judges them again as one run. It needs no scenes and no baselines, and runs nothing. */
export async function merge(given: MergeOptions): Promise<Report> {
  const startedAt = new Date();
  const { files, expect, reports, ...options } = parseWith(optionsSchema, given, 'Wrong option');
  if (files.length === 0)
    throw new UsageError(
      'merge needs reports. Give it files, folders or globs, as in `npx samesim merge shards`.',
    );
  expect?.forEach(checkExpectation);
  const project = withReportsFolder(await openProject(options), reports);
  const output = join(project.reportsFolder, REPORT_FILE);
  // If this merge is refused, the last one's verdict must not stand for it. Any other report there may be one of the parts.
  const isGiven = files.some((file) => resolve(project.cwd, file) === output);
  if (!isGiven && commandOfReportIn(project.reportsFolder) === 'merge')
    removeReports(project.reportsFolder);
  const found = await findReports(files, project.cwd, output);
  if (found.reports.length === 0) {
    throw new UsageError(
      `There is no report at ${files.join(', ')}. Give the report.json files that \`npx samesim verify\` wrote, or their folder.`,
    );
  }
  checkMergeable(found.reports.map(({ part }) => part));

  const captures = new Map<string, Buffer>();
  const parts = found.reports.map(({ part, folder }) => ({
    ...part,
    scenes: adoptCaptures(part.scenes, folder, captures),
  }));
  const hasConfig =
    options.config !== undefined || existsSync(join(project.root, CONFIG_FILE_NAME));
  const joined = joinReports(parts, {
    expect,
    configured: hasConfig ? project.platforms : [],
    missingFiles: found.missingFiles,
  });
  const scenes = judgeScenes(joined.scenes, joined.settings);
  return rejectIfError(
    writeReports(
      project,
      createReport({ ...joined, command: 'merge', startedAt, scenes }),
      captures,
    ),
  );
}
