import { HOST_URL } from '../../contract/artifact.ts';
import { LIMITS } from '../../contract/limits.ts';
import type { DrawSite } from '../../contract/taps.ts';
import { replaceClocks } from '../clocks.ts';
import { replaceRandomness, type Drawn } from './randomness.ts';

/** In the bundle, or in code that has no URL, such as an inline script. */
const OWN_PLACE = /(?:scene[\w.-]*\.mjs|<anonymous>):\d+:\d+/g;
/** In a script that a page has loaded by URL. The origin is left out, since it differs between builds. */
const SERVED_PLACE = /https?:\/\/[^/\s]+(\/\S+:\d+:\d+)/;
const SITE_FRAMES = 4;

/** One value from randomness or a clock. */
export interface Draw extends Pick<DrawSite, 'kind' | 'name' | 'stack'> {
  value: Drawn;
}

/** Gathers the draws of a run's threads, by call site. */
export class DrawRecorder {
  private readonly tracker: { step?: number };
  private readonly sites = new Map<string, DrawSite>();
  private recordedCount = 0;

  constructor(tracker: { step?: number }) {
    this.tracker = tracker;
  }

  get isFull(): boolean {
    return this.recordedCount >= LIMITS.recordedCalls;
  }

  get draws(): DrawSite[] {
    return [...this.sites.values()];
  }

  record({ kind, name, stack, value }: Draw): void {
    const site = this.sites.get(name + stack) ?? { kind, name, stack, values: [], steps: [] };
    this.sites.set(name + stack, site);
    site.values.push(value);
    site.steps.push(this.tracker.step ?? 0);
    this.recordedCount++;
  }
}

/**
 * Reports what this thread draws from randomness and the clocks; or, given a recording, replays it.
 * `threadLabel` starts each stack, since several workers may run one script.
 */
export function tapDraws(
  threadLabel: string,
  recording: DrawSite[] | undefined,
  record: (draw: Draw) => void,
): void {
  const sites = new Map(recording?.map((site) => [site.name + site.stack, { ...site, drawn: 0 }]));
  const draw = <Value extends Drawn>(kind: Draw['kind'], name: string, live: Value): Value => {
    const places = findScenePlaces(new Error().stack ?? '');
    // The host may read a clock, but randomness with no place is the scene's, as in `then(Math.random)`.
    if (places.length === 0 && kind === 'clock') return live;
    const stack = threadLabel + places.slice(0, SITE_FRAMES).join('\n');
    if (!recording) record({ kind, name, stack, value: live });
    const site = sites.get(name + stack);
    return site?.values.length ? (replay(site, site.drawn++) as Value) : live;
  };
  replaceRandomness((name, value) => draw('random', name, value));
  replaceClocks((name, realMs) => draw('clock', name, realMs));
}

function findScenePlaces(stack: string): string[] {
  return stack
    .split('\n')
    .filter((frame) => !HOST_URL.test(frame))
    .flatMap((frame) => frame.match(OWN_PLACE) ?? SERVED_PLACE.exec(frame)?.[1] ?? []);
}

function replay({ kind, values }: DrawSite, index: number): Drawn | undefined {
  const overrun = index - values.length + 1;
  // Past the recording's end a clock must run on, or a loop that waits on it would never end.
  if (kind === 'clock' && overrun > 0) return Number(values.at(-1)) + overrun;
  return values[index % values.length];
}
