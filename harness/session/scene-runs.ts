import { join } from 'node:path';
import type { BuildOptions } from '../build/builder.ts';
import { mapStack } from '../build/source-map.ts';
import type { Artifact } from '../contract/artifact.ts';
import type { Feature, PendingTimer, RunSpec } from '../contract/run.ts';
import type { VariationName } from '../contract/scene.ts';
import type { Failure, NotRun, Run } from '../judge/evidence.ts';
import { IdOrders } from '../judge/ids.ts';
import { ADVANCE_REMEDY } from '../probe/errors.ts';
import { hashParts } from '../system/hash.ts';
import { unique } from '../system/lists.ts';
import { writeFileAtomically } from '../system/write-file.ts';
import type { EarlyRuns } from './early-runs.ts';
import { withDomRemedy } from './load.ts';
import { createPreparer, plainRun, refuseIfUnusable, type PreparedScene } from './prepare.ts';
import type { Outcome, Session } from './session.ts';
import type { Varied } from './variations/index.ts';

const MOST_TIMER_NOTICES = 5;

/** Makes one scene's runs, and keeps them as evidence. */
export class SceneRuns {
  readonly scene: PreparedScene;
  readonly session: Session;
  /** In the order of comparison. The schedule fills these two. */
  readonly runs: Run[] = [];
  readonly notRun: NotRun[] = [];
  readonly stepTrails: Record<string, string> = {};
  readonly idTrails: Record<string, string> = {};
  /** By platform, from its plain runs. */
  readonly features = new Map<string, Feature[]>();
  private readonly rebuilt = new Map<Run['variation'], Promise<PreparedScene>>();
  private readonly idOrders = new IdOrders();
  private readonly early: EarlyRuns;
  private readonly tell: (event: string) => void;

  constructor(
    session: Session,
    scene: PreparedScene,
    early: EarlyRuns,
    tell: (event: string) => void,
  ) {
    this.session = session;
    this.scene = scene;
    this.early = early;
    this.tell = tell;
  }

  async run(platform: string, varied?: Varied): Promise<Run> {
    const scene = varied?.build ? await this.rebuild(varied.variation, varied.build) : this.scene;
    const spec = { ...plainRun(scene, platform), conditions: varied?.conditions };
    const made = varied ? undefined : await this.early.take(spec);
    const run = this.record(spec, made ?? (await this.session.run(spec)), varied);
    this.tell(`ran on ${platform}${varied ? ` with ${varied.variation}` : ''}`);
    return run;
  }

  /** The scene as it was built for this run. */
  async sceneOf({ variation }: Run): Promise<PreparedScene> {
    return this.rebuilt.get(variation) ?? this.scene;
  }

  private rebuild(variation: VariationName, options: BuildOptions): Promise<PreparedScene> {
    const { name, path, file, targets } = this.scene;
    const prepare = createPreparer(this.session, { ...options, platforms: [...targets.keys()] });
    // A build that does not load must fail as a run of the variation.
    const rebuilt =
      this.rebuilt.get(variation) ??
      prepare({ name, path, file }).then(({ build }) => ({ ...this.scene, build }));
    this.rebuilt.set(variation, rebuilt);
    return rebuilt;
  }

  private record(
    { platform, artifact, conditions }: RunSpec,
    outcome: Outcome,
    varied?: Varied,
  ): Run {
    refuseIfUnusable(this.scene, outcome);
    const { identity, durationMs, result, failure, captures } = outcome;
    const run: Run = {
      platform,
      variation: varied?.variation ?? 'plain',
      case: varied?.label,
      conditions,
      identity,
      durationMs,
      stamps: result?.stamps ?? [],
      failure: failure && withTimeRemedy(withDomRemedy(failure), this.scene),
      captures:
        captures.length > 0
          ? captures.map(({ step, pngBase64 }) => this.saveCapture(step, pngBase64))
          : undefined,
    };
    if (!result) return run;

    const { trail, restoreMismatchStep, pendingTimers = [], notices: own = [] } = result;
    const idTrail = hashParts([result.idTrail]).slice(0, 16);
    this.stepTrails[trail] = result.stepTrails;
    this.idTrails[idTrail] = result.idTrail;
    if (!varied) this.features.set(platform, result.features);
    const timerNotices = unique(pendingTimers.flatMap((timer) => describeTimer(artifact, timer)));
    const notices = [...own, ...timerNotices.slice(0, MOST_TIMER_NOTICES)];
    const idOrder = this.idOrders.numberOf(trail, result.idTrail);
    return {
      ...run,
      trail,
      idTrail,
      idOrder,
      restoreMismatchStep,
      notices: notices.length > 0 ? notices : undefined,
    };
  }

  private saveCapture(step: number, pngBase64: string): { step: number; file: string } {
    // CI systems refuse to upload files with these in their names.
    const name = this.scene.name.replace(
      /[\p{Cc}"%*:<>?\\|]/gu,
      (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
    const file = `captures/${name}.${step}.png`;
    writeFileAtomically(
      join(this.session.project.reportsFolder, file),
      Buffer.from(pngBase64, 'base64'),
    );
    return { step, file };
  }
}

function withTimeRemedy(failure: Failure, { definition }: PreparedScene): Failure {
  if (!definition?.time || failure.kind !== 'hang') return failure;
  return { ...failure, remedy: [ADVANCE_REMEDY, failure.remedy].join(' ').trim() };
}

function describeTimer(artifact: Artifact, { name, stack }: PendingTimer): string[] {
  return mapStack(artifact, stack)
    .slice(0, 1)
    .map(
      ({ file, line }) =>
        `a timer from ${name} at ${file}:${line} was still pending when the run ended. Only --variation timers checks what it would do next`,
    );
}
