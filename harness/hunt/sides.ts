import type { Conditions } from '../contract/run.ts';
import type { Run } from '../judge/evidence.ts';
import type { PreparedScene } from '../session/prepare.ts';
import type { SceneRuns } from '../session/scene-runs.ts';

/** One of the runs that every game gets. */
export interface Side extends Pick<Run, 'platform' | 'variation' | 'case' | 'durationMs'> {
  conditions?: Conditions;
  /** As it was built for this side. */
  scene: PreparedScene;
}

/** A side, after the one that it is compared with. */
export type Pair = [Side, Side];

/** The runs of an ordinary check, but for those that never got as far as the game. */
export function listSides(sceneRuns: SceneRuns): Promise<Side[]> {
  const usable = sceneRuns.runs.filter(
    ({ failure }) => failure?.kind !== 'platform' && !failure?.isAtLoad,
  );
  return Promise.all(
    usable.map(async (run) => ({
      platform: run.platform,
      variation: run.variation,
      case: run.case,
      durationMs: run.durationMs,
      conditions: run.conditions,
      scene: await sceneRuns.sceneOf(run),
    })),
  );
}

/** Each side is compared with the first run of its own platform, and that with the desktop's. */
export function pairUp(sides: readonly Side[]): Pair[] {
  const [desktop] = sides;
  if (!desktop) return [];
  return sides.slice(1).map((side) => {
    const first = sides.find(({ platform }) => platform === side.platform) ?? side;
    return [first === side ? desktop : first, side];
  });
}

export function labelOf({ platform, variation, case: label }: Side): string {
  return variation === 'plain' ? platform : `${platform} with ${variation} (${label})`;
}
