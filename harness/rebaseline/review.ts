// A baseline holds only stamps. To say what moved, the old result is made again from git.
import pLimit from 'p-limit';
import { lastStepOf } from '../contract/definition.ts';
import type { Once } from '../contract/platform.ts';
import { firstDifference } from '../explain/compare-results.ts';
import type { Pair } from '../explain/explanation.ts';
import { ExperimentFailure, Lab, type Side } from '../explain/lab.ts';
import { measure, readMovement } from '../explain/movement/movement.ts';
import type { Measure, Movement } from '../explain/movement/movement.ts';
import { attempt, type Subject } from '../explain/revision/copy.ts';
import { findLastRevision, type Revision } from '../explain/revision/git.ts';
import { buildPast, checkGivesBaseline } from '../explain/revision/past.ts';
import { compareWithBaseline } from '../judge/baseline.ts';
import { isFinishedPlain } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { Baseline } from '../project/baseline-format.ts';
import { baselinePath } from '../project/baselines.ts';
import type { Controls } from '../session/controls.ts';
import { definitionOf, type PreparedScene } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { messageOf } from '../system/errors.ts';
import { settleAll, unique } from '../system/lists.ts';
import { createOnce } from '../system/once.ts';

interface Reviewed {
  report: SceneReport;
  old: Baseline | null;
  /** Absent if the result comes from a stored report. */
  prepared?: PreparedScene;
}

interface ReviewOptions extends Pick<Controls, 'onProgress'> {
  /** For a review that was not asked for: it downloads nothing, and ends within this time. */
  budgetMs?: number;
}

interface Shared {
  once: Once;
  isOffline: boolean;
}

/**
 * By name, for each scene whose agreed result is not its baseline's. What cannot be measured says
 * why, and never keeps a baseline from being stored.
 */
export async function reviewChanges(
  session: Session,
  scenes: readonly Reviewed[],
  { onProgress, budgetMs }: ReviewOptions,
): Promise<Map<string, Movement>> {
  const movements = new Map<string, Movement>();
  const shared = { once: createOnce(), isOffline: budgetMs !== undefined };
  const limit = pLimit(session.project.jobs);
  const [inner, close] = openWithin(session, budgetMs);
  const review = async ({ report, old, prepared }: Reviewed): Promise<void> => {
    const { name, layout, verdict, platforms, printsStamps } = report;
    const stamps = report.runs.find(isFinishedPlain)?.stamps;
    if (verdict !== 'agreed' || !old || !layout || !stamps) return;
    if (!compareWithBaseline(old, layout, stamps)) return;
    const lab = new Lab(inner, (event) =>
      onProgress?.({ scene: name, event, scenesDone: scenes.length, sceneCount: scenes.length }),
    );
    try {
      if (!prepared) throw new ExperimentFailure('with --from nothing runs');
      if (old.layout !== layout) throw new ExperimentFailure('the layout has changed');
      if (printsStamps ?? old.printsStamps)
        throw new ExperimentFailure('the program prints only its own hashes');
      const scene = { ...prepared, definition: definitionOf(prepared) };
      inner.signal.throwIfAborted();
      movements.set(
        name,
        await measureAgainstGit({ lab, scene, desktop: platforms[0]! }, old, shared),
      );
    } catch (error) {
      session.signal.throwIfAborted();
      const reason = messageOf(inner.signal.aborted ? inner.signal.reason : error);
      movements.set(name, readMovement(old, layout, stamps, reason));
    }
  };
  await settleAll(scenes.map((scene) => limit(() => review(scene)))).finally(close);
  return movements;
}

/** A session with the same platforms, whose work is stopped when the time is spent. */
function openWithin(session: Session, budgetMs?: number): [Session, () => Promise<void>] {
  const spent = new AbortController();
  const signal = AbortSignal.any([session.signal, spent.signal]);
  const inner = new Session(session.project, signal, session);
  const timer =
    budgetMs &&
    setTimeout(() => {
      const seconds = Math.round(budgetMs / 1000);
      spent.abort(new Error(`the old result took over ${seconds} s to make again`));
    }, budgetMs);
  const close = (): Promise<void> => {
    clearTimeout(timer);
    return inner.close();
  };
  return [inner, close];
}

async function measureAgainstGit(
  subject: Omit<Subject, 'revision'>,
  baseline: Baseline,
  shared: Shared,
): Promise<Movement> {
  const { lab, scene, desktop } = subject;
  let failure: Error = new ExperimentFailure('git holds no commit to make the old result from');
  for (const revision of await listCandidates(subject, shared)) {
    const past = await attempt(async () => {
      const built = await buildPast({ ...subject, revision }, shared.once);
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
  { once, isOffline }: Shared,
): Promise<Revision[]> {
  const { project } = lab.session;
  const latest = await once('latest', () => findLastRevision(project.root, undefined, isOffline));
  const stored = await findLastRevision(project.root, baselinePath(project, scene.name), isOffline);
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
