import type { Id } from './data.ts';

/** A debug probe on a behaviour. `engine/debug.ts` makes them. */
export interface Probe {
  readonly kind: 'log' | 'watch' | 'trace' | 'break';
  /** Each world starts its own, so that no two share what a probe remembers. */
  start(): Observer;
}

/** Sees one visit, and gives the fields to write about it, if there are any. */
export type Observer = (given: never, result: never, id: Id) => object | undefined;

/** Takes one line of NDJSON, with what there is to filter it by. */
export type ProbeSink = (line: string, record: ProbeRecord) => void;

export interface ProbeRecord {
  readonly step: number;
  /** Null for a behaviour that is on no thing. */
  readonly entity: Id | null;
  readonly probe: Probe['kind'];
  /** Its path in the pipeline. */
  readonly behaviour: string;
}

/** JSON in which a bigint, and so a Fixed, is its decimal digits in a string. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    typeof item === 'bigint' ? String(item) : item,
  );
}
