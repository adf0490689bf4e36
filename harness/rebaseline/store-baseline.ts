import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../contract/errors.ts';
import { compareWithBaseline } from '../judge/baseline.ts';
import { isFinishedPlain } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import { createBaseline, type Baseline } from '../project/baseline-format.ts';
import { readBaseline, writeBaseline } from '../project/baselines.ts';
import type { Project } from '../project/project.ts';
import type { BaselineUpdate } from '../report/report.ts';

/** The one place that writes a baseline. `old` is the one that the guards were checked against. */
export async function storeBaseline(
  project: Project,
  scene: SceneReport,
  old: Baseline | null,
  { reason, dryRun }: { reason: string; dryRun: boolean },
): Promise<BaselineUpdate> {
  const update = (outcome: BaselineUpdate['outcome'], ...details: string[]): BaselineUpdate => ({
    scene: scene.name,
    outcome,
    details,
  });
  const holes = scene.holes.length > 0 ? [`it has unfinished code: ${scene.holes.join(', ')}`] : [];
  const runs = scene.runs.filter(isFinishedPlain);
  const stamps = runs[0]?.stamps;
  if (scene.verdict !== 'agreed' || holes.length > 0 || !scene.layout || !stamps)
    return update('refused', ...scene.problems.map((problem) => `it is ${problem}`), ...holes);

  const fresh = createBaseline(
    scene.layout,
    stamps,
    runs.map(({ platform }) => platform),
    reason,
    scene.printsStamps,
  );
  const change = old && compareWithBaseline(old, fresh.layout, stamps);
  const [oldPlatforms, newPlatforms] = [old ?? fresh, fresh].map(({ platforms }) =>
    [...platforms].sort().join(', '),
  );
  const platformMoves =
    oldPlatforms === newPlatforms ? [] : [`platforms ${oldPlatforms} -> ${newPlatforms}`];
  if (old && !change && platformMoves.length === 0) return update('unchanged');

  // The reason tells why the result is what it is, so it stays when only the platforms move.
  const next = old && !change ? { ...fresh, reason: old.reason } : fresh;
  try {
    const current = await readBaseline(project, scene.name);
    if (!isDeepStrictEqual(current, old) && !isDeepStrictEqual(current, next)) {
      return update('refused', 'its baseline changed while the scenes ran. Run rebaseline again');
    }
    if (!dryRun) writeBaseline(project, scene.name, next);
  } catch (error) {
    if (error instanceof UsageError) return update('refused', error.message);
    throw error;
  }
  if (!old) return update('new');
  return change
    ? update('changed', ...summarize(old, fresh, change.message), ...platformMoves)
    : update('confirmed', ...platformMoves);
}

/** What a person would notice at the last stamp. */
function summarize(old: Baseline, fresh: Baseline, message: string): string[] {
  const steps = ({ stamps }: Baseline): string => stamps.map(({ step }) => step).join();
  const [before, after] = [old.stamps.at(-1), fresh.stamps.at(-1)];
  if (!before || !after || old.layout !== fresh.layout || steps(old) !== steps(fresh))
    return [message];
  const moved = fresh.stamps.filter((stamp, index) => !isDeepStrictEqual(stamp, old.stamps[index]));
  const oldReadings = new Map(Object.entries(before.readings));
  return [
    `${moved.length} of ${fresh.stamps.length} stamps, from that of step ${moved[0]?.step}`,
    ...(fresh.printsStamps && before.digest !== after.digest
      ? [`digest ${before.digest} -> ${after.digest}`]
      : []),
    ...(before.entities === after.entities
      ? []
      : [`entities ${before.entities} -> ${after.entities}`]),
    ...(before.state === after.state
      ? []
      : [`state ${before.state ?? 'none'} -> ${after.state ?? 'none'}`]),
    ...Object.entries(after.readings)
      .filter(([name, value]) => oldReadings.get(name) !== value)
      .slice(0, 6)
      .map(([name, value]) => `${name} ${oldReadings.get(name) ?? 'none'} -> ${value}`),
  ];
}
