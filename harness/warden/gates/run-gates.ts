import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute } from '../../system/execute.ts';
import type { Session } from '../../session/session.ts';
import { distFolder } from '../../system/installation.ts';
import { shorten } from '../../system/words.ts';
import { findPeer } from '../peer.ts';
import type { CheckFinding, LintJob, LintResult } from './job.ts';

const OLDEST_MAJOR = 9;
const INSTALL = 'npm install --save-dev eslint@9 eslint-plugin-unicorn@65';
const CONFIGURE =
  "Add `{ files: ['src/sim/**'], extends: [samesim] }` to eslint.config.js, as docs/reference/lint.md shows.";

export interface Checked {
  findings: CheckFinding[];
  /** What could not be checked. */
  notRun: { reason: string; remedy: string }[];
}

/** ESLint gets a process of its own, since it keeps a config and its types for as long as one lives. */
export async function runGates(session: Session): Promise<Checked & { gated: string[] }> {
  const { project, tempFolder, signal } = session;
  const { root, timeoutMs } = project;
  const notRun = (reason: string, remedy: string): Checked & { gated: string[] } => ({
    gated: [],
    findings: [],
    notRun: [{ reason: shorten(`The gates did not run: ${reason}`), remedy }],
  });
  const eslint = findPeer(root, 'eslint');
  if (!eslint) return notRun('ESLint is not installed', INSTALL);
  if (parseInt(eslint.version) < OLDEST_MAJOR)
    return notRun(
      `they need ESLint ${OLDEST_MAJOR} or later, and found ${eslint.version}`,
      INSTALL,
    );
  const job: LintJob = { eslintFolder: eslint.folder, root, resultFile: join(tempFolder, 'lint') };
  const { output, failure = 'it exited' } = await execute(
    [process.execPath, join(distFolder, 'lint-child.js'), JSON.stringify(job)],
    { cwd: root, env: {}, signal, timeoutMs },
  );
  if (!existsSync(job.resultFile))
    return notRun(
      `ESLint did not finish: ${failure}. ${output.trim().slice(-500)}`.trim(),
      'Run `npx eslint .` to see why. If it is only slow, raise the timeout.',
    );
  const result = JSON.parse(readFileSync(job.resultFile, 'utf8')) as LintResult;
  if ('failure' in result) return notRun(result.failure, 'Correct it until `npx eslint .` runs.');
  if (result.gated.length === 0)
    return notRun('no ESLint config puts samesim/eslint on any file', CONFIGURE);
  return { ...result, notRun: [] };
}
