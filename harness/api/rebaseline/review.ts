// A baseline holds only stamps. To say what moved, the old result is made again from git.
import pLimit from 'p-limit';
import { lastStepOf } from '../../contract/definition.ts';
import { firstDifference } from '../../explain/compare-results.ts';
import type { Pair } from '../../explain/explanation.ts';
import { ExperimentFailure, Lab, type Side } from '../../explain/lab.ts';
import { measure, readMovement } from '../../explain/movement/movement.ts';
import type { Measure, Movement } from '../../explain/movement/movement.ts';
import { attempt, type Subject } from '../../explain/revision/copy.ts';
import { findLastRevision, type Revision } from '../../explain/revision/git.ts';
import { buildPast, checkGivesBaseline } from '../../explain/revision/past.ts';
import { compareWithBaseline } from '../../judge/baseline.ts';
import { isFinishedPlain } from '../../judge/runs.ts';
import type { SceneReport } from '../../judge/verdict.ts';
import type { Baseline } from '../../project/baseline-format.ts';
import { baselinePath } from '../../project/baselines.ts';
import type { Controls } from '../../session/controls.ts';
import { definitionOf, type PreparedScene } from '../../session/prepare.ts';
import type { Session } from '../../session/session.ts';
import { settleAll, unique } from '../../system/lists.ts';
import { createOnce } from '../../system/once.ts';

interface Reviewed {
  report: SceneReport;
  old: Baseline | null;
  /** Absent if the result comes from a stored report. */
  prepared?: PreparedScene;
}

/** By name, for each scene whose agreed result is not its baseline's. What cannot be measured says why. */
export async function reviewChanges(
  session: Session,
  scenes: readonly Reviewed[],
  onProgress: Controls['onProgress'],
): Promise<Map<string, Movement>> {
  const movements = new Map<string, Movement>();
  const [once, limit] = [createOnce(), pLimit(session.project.jobs)];
  const review = async ({ report, old, prepared }: Reviewed): Promise<void> => {
    const { name, layout, verdict, platforms, printsStamps } = report;
    const stamps = report.runs.find(isFinishedPlain)?.stamps;
    if (verdict !== 'agreed' || !old || !layout || !stamps) return;
    if (!compareWithBaseline(old, layout, stamps)) return;
    const lab = new Lab(session, (event) =>
      onProgress?.({ scene: name, event, scenesDone: scenes.length, sceneCount: scenes.length }),
    );
    const measured = await attempt(() => {
      if (!prepared) throw new ExperimentFailure('with --from nothing runs');
      if (old.layout !== layout) throw new ExperimentFailure('the layout has changed');
      if (printsStamps ?? old.printsStamps)
        throw new ExperimentFailure('the program prints only its own hashes');
      const scene = { ...prepared, definition: definitionOf(prepared) };
      return measureAgainstGit({ lab, scene, desktop: platforms[0]! }, old, once);
    });
    movements.set(
      name,
      measured instanceof Error ? readMovement(old, layout, stamps, measured.message) : measured,
    );
  };
  await settleAll(scenes.map((scene) => limit(() => review(scene))));
  return movements;
}

async function measureAgainstGit(
  subject: Omit<Subject, 'revision'>,
  baseline: Baseline,
  once: ReturnType<typeof createOnce>,
): Promise<Movement> {
  const { lab, scene, desktop } = subject;
  let failure: Error = new ExperimentFailure('git holds no commit to make the old result from');
  for (const revision of await listCandidates(subject, once)) {
    const past = await attempt(async () => {
      const built = await buildPast({ ...subject, revision }, once);
      await checkGivesBaseline(revision, built, baseline);
      return built;
    });
    if (!(past instanceof Error)) {
      const sides: Pair<Side> = [
        past.side,
        { label: 'the working tree', platform: desktop, scene },
      ];
      return { ...(await compareSides(lab, sides)), against: revision.commit };
    }
    failure = past;
  }
  throw failure;
}

/** The latest commit comes first, since it is the likeliest to work with today's packages. */
async function listCandidates(
  { lab, scene }: Omit<Subject, 'revision'>,
  once: ReturnType<typeof createOnce>,
): Promise<Revision[]> {
  const { project } = lab.session;
  const latest = await once('latest', () => findLastRevision(project.root));
  const stored = await findLastRevision(project.root, baselinePath(project, scene.name));
  return [latest, stored?.commit === latest?.commit ? undefined : stored].flatMap((r) => r ?? []);
}

async function compareSides(lab: Lab, sides: Pair<Side>): Promise<Movement> {
  lab.announce('measuring what moved');
  const lastStep = Math.min(...sides.map(({ scene }) => lastStepOf(scene.definition)));
  const runTo = async (step: number): Promise<[number | undefined, Measure]> => {
    const taps = { stopAtStep: step, dumpSteps: [step], dumpStateStep: step };
    const [old, fresh] = await lab.runBoth(sides, taps);
    const [before, after] = [old.states?.at(-1), fresh.states?.at(-1)];
    if (!before || !after) throw new ExperimentFailure(`the runs gave no state at step ${step}`);
    const { layout } = sides[1].scene.definition;
    return [firstDifference(old, fresh), measure([before, after], layout)];
  };
  const [step, last] = await runTo(lastStep);
  if (step === undefined) return { measures: [last] };
  const [, first] = step === lastStep ? [step, last] : await runTo(step);
  return { step, measures: unique([first, last]) };
}
