import { join } from 'node:path';
import { PlatformError } from '../../platforms/platform.ts';
import { hashParts } from '../build/hash.ts';
import { mapStack } from '../build/source-map.ts';
import { messageOf } from '../errors.ts';
import type { NotRun, Run } from '../judge/evidence.ts';
import { IdOrders } from '../judge/ids.ts';
import type { Feature, PendingTimer } from '../probe/protocol.ts';
import type { VariationName } from '../probe/scene.ts';
import { DESKTOP } from '../project/project.ts';
import { writeFileAtomically } from '../project/write-file.ts';
import type { VariationCase } from '../variations/variation.ts';
import { refuseIfUnusable, type PreparedScene } from './prepare.ts';
import type { Outcome, Runner } from './runner.ts';

const MOST_NOTICES = 5;

export interface Varied extends VariationCase {
  variation: VariationName;
}

/** Makes one scene's runs, and keeps them as evidence. */
export class SceneRuns {
  readonly notRun: NotRun[] = [];
  readonly stepTrails: Record<string, string> = {};
  readonly idTrails: Record<string, string> = {};
  /** By platform, from its plain runs. */
  readonly features = new Map<string, Feature[]>();
  private readonly idOrders = new IdOrders();
  private readonly scene: PreparedScene;
  private readonly runner: Runner;
  private readonly reportsFolder: string;
  private readonly onRun: (run: Run) => void;

  constructor(scene: PreparedScene, runner: Runner, reportsFolder: string, onRun: (run: Run) => void) {
    this.scene = scene;
    this.runner = runner;
    this.reportsFolder = reportsFolder;
    this.onRun = onRun;
  }

  get isNative(): boolean {
    return this.scene.definition?.native !== undefined;
  }

  /** Whether the platform is there and has a build to run. Notes why, if not. */
  async isAvailable(platform: string): Promise<boolean> {
    const { bundle } = this.scene;
    const target = bundle.native?.targets[platform];
    const program = target && bundle.native?.programs[target];
    if (program && 'reason' in program) {
      this.notRun.push({ platform, ...program, isSceneAtFault: true });
      return false;
    }
    try {
      await this.runner.open(platform);
      return true;
    } catch (error) {
      this.notRun.push({ platform, reason: messageOf(error), remedy: error instanceof PlatformError ? error.remedy : undefined });
      return false;
    }
  }

  async run(platform: string, varied?: Varied): Promise<Run> {
    const { bundle, request, earlyRuns } = this.scene;
    const early = platform === DESKTOP && !varied ? earlyRuns.shift() : undefined;
    return this.record(platform, early ?? await this.runner.run(platform, bundle, { ...request, conditions: varied?.conditions }), varied);
  }

  record(platform: string, outcome: Outcome, varied?: Varied): Run {
    refuseIfUnusable(this.scene, outcome);
    const { identity, durationMs, result, failure, captures } = outcome;
    if (result) this.stepTrails[result.trail] = result.stepTrails;
    if (result && !varied) this.features.set(platform, result.features);
    const idTrail = result && hashParts([result.idTrail]).slice(0, 16);
    if (idTrail) this.idTrails[idTrail] = result.idTrail;
    const notices = [...new Set(result?.pendingTimers?.flatMap((timer) => this.describeTimer(timer)))];
    const run: Run = {
      platform,
      variation: varied?.variation ?? 'plain',
      case: varied?.label,
      conditions: varied?.conditions,
      identity,
      durationMs,
      stamps: result?.stamps ?? [],
      trail: result?.trail,
      idTrail,
      idOrder: result && this.idOrders.numberOf(result.trail, result.idTrail),
      notices: notices.length > 0 ? notices.slice(0, MOST_NOTICES) : undefined,
      restoreMismatchStep: result?.restoreMismatchStep,
      failure,
      captures: captures.length > 0 ? captures.map(({ step, pngBase64 }) => this.saveCapture(step, pngBase64)) : undefined,
    };
    this.onRun(run);
    return run;
  }

  private describeTimer({ name, stack }: PendingTimer): string[] {
    return mapStack(this.scene.bundle, stack).slice(0, 1).map(({ file, line }) => (
      `a timer from ${name} at ${file}:${line} was still pending when the run ended, so what it would do next is not checked`
    ));
  }

  private saveCapture(step: number, pngBase64: string): { step: number; file: string } {
    // CI systems refuse to upload files with these in their names.
    const name = this.scene.name.replace(/[\p{Cc}"%*:<>?\\|]/gu, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
    const file = `captures/${name}.${step}.png`;
    writeFileAtomically(join(this.reportsFolder, file), Buffer.from(pngBase64, 'base64'));
    return { step, file };
  }
}
