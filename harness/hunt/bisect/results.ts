import { lastStepOf } from '../../contract/definition.ts';
import type { RunResult } from '../../contract/run.ts';
import { firstDifference } from '../../explain/compare-results.ts';
import { Lab } from '../../explain/lab.ts';
import { attempt, type PastSubject } from '../../explain/revision/copy.ts';
import type { Revision } from '../../explain/revision/git.ts';
import { buildPast } from '../../explain/revision/past.ts';
import { createOnce } from '../../system/once.ts';

/** What a scene gives at one commit. */
export interface Result {
  run: RunResult;
  lastStep: number;
  /** Where its two runs differ, if they do. */
  flakyStep?: number;
  /** Which packages have moved since and were today's all the same, and why. */
  notInstalled?: string;
}

/** Gives the function that builds a commit and runs it twice, or else gives the reason why not. */
export function createResultReader(
  { session }: Lab,
  scene: PastSubject['scene'],
): (revision: Revision) => Promise<Result | Error> {
  const once = createOnce();
  // That of the first commit, so that no difference between platforms is taken for a change.
  let desktop: string | undefined;
  // A session of its own removes the commit's copy before the next is made.
  const read = (revision: Revision): Promise<Result> =>
    session.withInner(session.project, async (inner) => {
      const lab = new Lab(inner, () => undefined);
      const { side, whole, notInstalled } = await buildPast({ lab, scene, desktop, revision });
      desktop ??= side.platform;
      return {
        run: whole,
        lastStep: lastStepOf(side.scene.definition),
        flakyStep: firstDifference(whole, await lab.run(side, {})),
        notInstalled,
      };
    });
  return (revision) => once(revision.commit, () => attempt(() => read(revision)));
}

/** The first step at which a result is not the reference's, as far as both go. */
export function firstChange(reference: Result, { run, flakyStep }: Result): number | undefined {
  const step = Math.min(firstDifference(reference.run, run) ?? Infinity, flakyStep ?? Infinity);
  return step === Infinity ? undefined : step;
}
