// The results that `rebaseline` stores: from fresh runs, or from a report.
import type { Movement } from '../explain/movement/movement.ts';
import { platformOf } from '../judge/runs.ts';
import type { SceneFile } from '../project/scenes.ts';
import { checkScenes, type Checked } from '../session/check.ts';
import type { Controls } from '../session/controls.ts';
import type { Session } from '../session/session.ts';
import type { PlatformGuard } from './platform-guard.ts';
import { reviewChanges } from './review.ts';
import type { StoredResult } from './stored-result.ts';

/** Measuring a scene takes about this many times the runs that checked it. */
const REVIEW_COST = 4;

interface Request extends Pick<Controls, 'onProgress'> {
  files: readonly SceneFile[];
  isEveryScene: boolean;
  guard: PlatformGuard;
  from: string | undefined;
  dropPlatforms: readonly string[];
  dryRun: boolean;
}

type Results = StoredResult & { movements: Map<string, Movement> };

/** Judges each scene, and measures how far it has moved from its baseline. */
export function findResults(session: Session, request: Request): Promise<Results> {
  if (!request.dryRun || request.from !== undefined) return judgeAndReview(session, request);
  // Runs leave captures and logs among the reports.
  const project = { ...session.project, reportsFolder: session.tempFolder };
  return session.withInner(project, (inner) => judgeAndReview(inner, request));
}

async function judgeAndReview(session: Session, request: Request): Promise<Results> {
  const { guard, dryRun, onProgress } = request;
  const startMs = performance.now();
  const judged = await judge(session, request);
  for (const scene of judged.reports) guard.checkRan(scene);
  const prepared = new Map(judged.scenes?.map(({ scene }) => [scene.name, scene]));
  const reviewed = judged.reports.map((report) => ({
    report,
    old: guard.baselineOf(report.name),
    prepared: prepared.get(report.name),
  }));
  const checkedMs = performance.now() - startMs;
  const budgetMs = dryRun ? undefined : session.project.timeoutMs + REVIEW_COST * checkedMs;
  return { ...judged, movements: await reviewChanges(session, reviewed, { onProgress, budgetMs }) };
}

async function judge(
  session: Session,
  { files, isEveryScene, guard, from, dropPlatforms, onProgress }: Request,
): Promise<StoredResult & Partial<Checked>> {
  const { project } = session;
  if (from === undefined) {
    for (const { name } of files) guard.checkAsked(name, project.platforms);
    return checkScenes(session, files, {
      ...project,
      runsOwnVariations: true,
      droppedPlatforms: dropPlatforms,
      isEveryScene,
      onProgress,
    });
  }
  const { judgeStoredResult } = await import('./stored-result.ts');
  const stored = await judgeStoredResult(session, files, { from, dropPlatforms });
  for (const { name, platforms } of stored.reports)
    guard.checkAsked(name, platforms.map(platformOf), from);
  return stored;
}
