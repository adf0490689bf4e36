import { groupBy, type NonEmpty } from '../../system/lists.ts';
import type { SceneEvidence, Settings } from '../evidence.ts';
import type { Origin, Scope } from './origin.ts';

/** A report as it is read back: its evidence, and none of its verdicts. */
export interface StoredReport {
  /** As messages name it. */
  file: string;
  command: 'verify' | 'merge';
  samesim: string;
  startedAt: string;
  durationMs: number;
  settings: Settings;
  orphanBaselines: string[];
  scope: Scope;
  origin?: Origin;
  scenes: SceneEvidence[];
}

/** One run of `verify`. */
export interface Part extends StoredReport {
  origin: Origin;
}

export function sourceHashOf({ sourceHash, bundleHash }: SceneEvidence): string {
  return sourceHash ?? bundleHash;
}

/** Such as `linux-x64`. */
export function machineOf({ origin }: Part): string {
  return `${origin.os}-${origin.arch}`;
}

/**
 * Equal for the shards of one split. Node's minor version is left out, because hosted runners take
 * a new one at different times.
 */
export function seriesKey(part: Part): string {
  const { origin, settings } = part;
  return JSON.stringify([
    machineOf(part),
    origin.node.split('.')[0],
    settings.platforms.toSorted(),
    origin.shard?.count ?? 1,
  ]);
}

/** A scene's evidence, with the part that it is from. */
export interface PartScene {
  part: Part;
  scene: SceneEvidence;
}

export function scenesOf(parts: readonly Part[]): PartScene[] {
  return parts.flatMap((part) => part.scenes.map((scene) => ({ part, scene })));
}

/** In order of first appearance. */
export function groupByScene(found: readonly PartScene[]): Map<string, NonEmpty<PartScene>> {
  const groups = groupBy(found, ({ scene }) => scene.name);
  return new Map(groups.map((same) => [same[0].scene.name, same]));
}
