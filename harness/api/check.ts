import type { Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import { Session } from '../session/session.ts';
import { checkDefinitions } from '../warden/gates/check-scenes.ts';
import { runGates, type Checked } from '../warden/gates/run-gates.ts';
import { openScenes } from './open.ts';

export interface CheckResult extends Checked {
  format: 1;
  /** 1 if a finding is an error, or else 3 if something could not be checked, or else 0. */
  exitCode: 0 | 1 | 3;
  /** The scenes whose definitions were checked. */
  scenes: string[];
  /** How many files the project puts under the gates. All of them are linted, whatever `scenes` says. */
  gatedFileCount: number;
  /** Scripts that the scenes reach and no gate covers. */
  ungatedFiles: string[];
}

/** Runs the gates with the project's own ESLint, and loads each scene's definition. It writes nothing. */
export async function check(options: Options & Controls = {}): Promise<CheckResult> {
  const { project, files } = await openScenes(options);
  const [gates, scenes] = await Session.with(project, options, async (session) => {
    const both = [runGates(session), checkDefinitions(session, files, options)] as const;
    await Promise.allSettled(both);
    return Promise.all(both);
  });
  const findings = [...gates.findings, ...scenes.findings];
  const notRun = [...gates.notRun, ...scenes.notRun];
  const hasError = findings.some(({ severity }) => severity === 'error');
  return {
    format: 1,
    exitCode: hasError ? 1 : notRun.length > 0 ? 3 : 0,
    findings,
    notRun,
    scenes: files.map(({ name }) => name),
    gatedFileCount: gates.gated.length,
    ungatedFiles: scenes.reached.filter((file) => !gates.gated.includes(file)),
  };
}
