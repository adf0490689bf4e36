import { UsageError } from '../contract/errors.ts';
import { DESKTOP, NATIVE_DESKTOP } from '../contract/platform.ts';
import { isAmong, platformOf } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { Baseline } from '../project/baseline-format.ts';

/** Keeps a new baseline from losing a platform that agreed on the old one, which could bury a divergence. */
export class PlatformGuard {
  private readonly baselines: ReadonlyMap<string, Baseline | null>;
  private readonly dropped: readonly string[];

  constructor(baselines: ReadonlyMap<string, Baseline | null>, dropped: readonly string[]) {
    this.baselines = baselines;
    this.dropped = dropped;
  }

  baselineOf(scene: string): Baseline | null {
    return this.baselines.get(scene) ?? null;
  }

  /** `platforms` are those that the call asks for, or that the report `from` has. */
  checkAsked(scene: string, platforms: readonly string[], from?: string): void {
    const lost = this.listLost(scene, (name) => isAmong(name, [...platforms, NATIVE_DESKTOP]));
    if (!lost) return;
    const fix =
      from === undefined
        ? `Add --platform ${platforms.join(',')},${lost}`
        : `Give --from a report that has ${lost}`;
    throw new UsageError(
      `The baseline of ${scene} was agreed by ${lost} too, and leaving that out could bury a divergence. ` +
        `${fix}, or give it up with --drop-platform ${lost}.`,
    );
  }

  /** Which platforms can run a scene is known only once it has loaded. */
  checkRan({ name, platforms, layout }: SceneReport): void {
    const [desktop = DESKTOP] = platforms;
    if (this.dropped.includes(desktop))
      throw new UsageError(`${desktop} is the desktop, which always runs and cannot be dropped.`);
    const lost = this.listLost(name, (listed) => platforms.map(platformOf).includes(listed));
    if (!lost || layout === undefined) return;
    throw new UsageError(
      `The baseline of ${name} was agreed by ${lost} too, which no longer runs it. Ask for it and give the scene a target for it, or add --drop-platform ${lost}.`,
    );
  }

  private listLost(scene: string, isKept: (platform: string) => boolean): string | undefined {
    return this.baselineOf(scene)
      ?.platforms.filter((name) => !isKept(name) && !isAmong(name, this.dropped))
      .join(',');
  }
}
