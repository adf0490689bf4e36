import { join } from 'node:path';
import { UsageError } from '../errors.ts';
import { worstExitCode } from '../judge/verdict.ts';
import type { Project } from '../project/project.ts';
import { writeFileAtomically } from '../project/write-file.ts';
import type { Report } from './report.ts';

/** If the files cannot be written the verdicts are still returned, and the exit code is not 0. */
export function writeReports<Written extends Report>(project: Project, report: Written): Promise<Written> {
  try {
    writeFileAtomically(join(project.reportsFolder, 'report.json'), `${JSON.stringify(report, null, 2)}\n`);
    return Promise.resolve(report);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return Promise.resolve({ ...report, exitCode: worstExitCode([report.exitCode, 3]), writeError: error.message });
  }
}
