import type { Stream } from '../../contract/trace.ts';
import { canDecode } from './values.ts';

/** Hands out another run's values. Each step starts afresh, so a step with more events shifts no later one. */
export class Feeder {
  private readonly streams: Map<number, Stream & { next: number }>;

  constructor(streams: readonly Stream[] = []) {
    this.streams = new Map(streams.map((stream) => [stream.key, { ...stream, next: 0 }]));
  }

  /** The value for a stream's next event, as text, if there is one. */
  take(key: number, step: number): string | undefined {
    const stream = this.streams.get(key);
    if (!stream) return undefined;
    while ((stream.steps[stream.next] ?? step) < step) stream.next++;
    if (stream.steps[stream.next] !== step) return undefined;
    const text = stream.values[stream.next++];
    return text !== undefined && canDecode(text) ? text : undefined;
  }
}
