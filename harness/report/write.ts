import { appendFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { LIMITS } from '../contract/limits.ts';
import { worstExitCode } from '../judge/verdict.ts';
import type { Project } from '../project/project.ts';
import { messageOf } from '../system/errors.ts';
import { realLocation } from '../system/links.ts';
import { formatMebibytes } from '../system/words.ts';
import { removeAbandonedWrites, writeFileAtomically } from '../system/write-file.ts';
import { removeStaleCaptures } from './captures.ts';
import { formatPage } from './html/page.ts';
import { formatJunit } from './junit.ts';
import { formatMarkdown } from './markdown.ts';
import type { Report } from './report.ts';
import { formatLogSafeJson } from './words.ts';

export const REPORT_FILE = 'report.json';

/**
 * In the order written. The JSON comes last, so that it can say if another could not be written.
 */
const FORMATS: Record<string, (report: Report, folder: string) => string> = {
  'report.html': formatPage,
  'junit.xml': formatJunit,
  'summary.md': formatMarkdown,
  [REPORT_FILE]: formatJson,
};

/**
 * If the files cannot be written the verdicts are still returned, and the exit code is not 0.
 * `captures` are files to put in the folder first, by their path from it.
 */
export function writeReports<Written extends Report>(
  { reportsFolder }: Pick<Project, 'reportsFolder'>,
  given: Written,
  captures: ReadonlyMap<string, Buffer> = new Map(),
): Written {
  let report = given;
  const attempt = (write: () => void): void => {
    try {
      write();
    } catch (error) {
      if (!(error instanceof UsageError) && !(error instanceof Error && 'code' in error))
        throw error;
      report = {
        ...report,
        exitCode: worstExitCode([report.exitCode, 3]),
        writeError: report.writeError ?? messageOf(error),
      };
    }
  };
  // Whatever happens next, no file of an earlier run is left to tell another story.
  removeReports(reportsFolder);
  for (const [file, bytes] of captures)
    attempt(() => writeFileAtomically(join(reportsFolder, file), bytes));
  for (const [file, format] of Object.entries(FORMATS)) {
    attempt(() => writeFileAtomically(join(reportsFolder, file), format(report, reportsFolder)));
  }
  attempt(() => removeStaleCaptures(reportsFolder, report.scenes));
  const summaryPath = process.env.GITHUB_STEP_SUMMARY;
  if (summaryPath) attempt(() => appendStepSummary(summaryPath, formatMarkdown(report)));
  // The files written before a failure must not show a pass.
  if (report !== given) {
    for (const [file, format] of Object.entries(FORMATS)) {
      removeIfPossible(join(reportsFolder, file));
      attempt(() => writeFileAtomically(join(reportsFolder, file), format(report, reportsFolder)));
    }
  }
  return report;
}

/** Also true of the temporary file through which one is written. */
export function isReportFile(name: string): boolean {
  return Object.keys(FORMATS).some((file) => name === file || name.startsWith(`.${file}.`));
}

export function removeReports(folder: string): void {
  for (const file of Object.keys(FORMATS)) removeIfPossible(join(folder, file));
  removeAbandonedWrites(folder);
}

/** The project, writing to the folder that `--reports` names. */
export function withReportsFolder(project: Project, folder: unknown): Project {
  if (folder === undefined) return project;
  if (typeof folder !== 'string' || folder.trim() === '')
    throw new UsageError(`--reports is ${JSON.stringify(folder)}. Give it a folder.`);
  const reportsFolder = resolve(project.cwd, folder);
  if (realLocation(reportsFolder) === realLocation(project.baselinesFolder))
    throw new UsageError(
      `--reports is ${folder}, where the baselines are. Give it another folder.`,
    );
  return { ...project, reportsFolder };
}

function formatJson(report: Report): string {
  const limit = formatMebibytes(LIMITS.reportBytes);
  const tooLarge = new UsageError(
    `${REPORT_FILE} would pass the limit of ${limit}, and is not written. Use more shards, or fewer stamps.`,
  );
  try {
    const json = `${formatLogSafeJson(report)}\n`;
    if (Buffer.byteLength(json) > LIMITS.reportBytes) throw tooLarge;
    return json;
  } catch (error) {
    throw error instanceof RangeError ? tooLarge : error;
  }
}

function appendStepSummary(path: string, markdown: string): void {
  try {
    appendFileSync(path, `\n${markdown}`);
  } catch (error) {
    throw new UsageError(
      `The summary cannot be added to GITHUB_STEP_SUMMARY: ${messageOf(error)}. Correct the variable, or unset it.`,
    );
  }
}

function removeIfPossible(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // Writing it will fail too, and say why.
  }
}
