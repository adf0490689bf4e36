import { LIMITS } from '../../contract/limits.ts';
import { replaceClocks } from '../ambient.ts';
import type { DrawSite, TapResults } from '../../contract/taps.ts';
import type { RunTracker } from '../tracker.ts';
import { replaceRandomness, type Drawn } from './randomness.ts';

const BUNDLE_FRAME = /scene[\w.-]*\.mjs:\d+:\d+/g;
const SITE_FRAMES = 4;

/** Records, by call site, what a run draws from randomness and the clocks; or, given a recording, replays it. */
export class DrawTap {
  private readonly tracker: RunTracker;
  private readonly isReplaying: boolean;
  private readonly sites = new Map<string, DrawSite & { drawn: number }>();
  private recordedCount = 0;

  constructor(tracker: RunTracker, recording?: DrawSite[]) {
    this.tracker = tracker;
    this.isReplaying = recording !== undefined;
    for (const site of recording ?? [])
      this.sites.set(site.name + site.stack, { ...site, drawn: 0 });
    replaceRandomness((name, value) => this.draw('random', name, value));
    replaceClocks((name, realMs) => this.draw('clock', name, realMs));
  }

  get isFull(): boolean {
    return this.recordedCount >= LIMITS.recordedCalls;
  }

  result(): TapResults {
    return this.isReplaying ? {} : { draws: [...this.sites.values()] };
  }

  private draw<Value extends Drawn>(kind: DrawSite['kind'], name: string, live: Value): Value {
    const stack = new Error().stack?.match(BUNDLE_FRAME)?.slice(0, SITE_FRAMES).join('\n');
    if (stack === undefined) return live;
    const site = this.sites.get(name + stack) ?? {
      kind,
      name,
      stack,
      values: [],
      steps: [],
      drawn: 0,
    };
    if (!this.isReplaying) {
      this.sites.set(name + stack, site);
      site.values.push(live);
      site.steps.push(this.tracker.step ?? 0);
      this.recordedCount++;
      return live;
    }
    if (site.values.length === 0) return live;
    const index = site.drawn++;
    const overrun = index - site.values.length + 1;
    // Past the recording's end a clock must run on, or a loop that waits on it would never end.
    if (kind === 'clock' && overrun > 0) return (Number(site.values.at(-1)) + overrun) as Value;
    return site.values[index % site.values.length] as Value;
  }
}
