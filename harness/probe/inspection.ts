// What `explain` asks of a run, and what it gets back.
import type { StoredReading } from './protocol.ts';
import type { EntityId, HostEvent } from './scene.ts';

export interface Inspection {
  stopAtStep?: number;
  dumpSteps?: number[];
  /** Dumps hold only this many entities, from the first on. */
  dumpEntityLimit?: number;
}

export interface Inspected {
  states?: StateDump[];
  /** The last host events that the noise variation sent. */
  lastEvents?: HostEvent[];
}

export interface StateDump {
  step: number;
  ids: EntityId[];
  /** One character an entity: `2` where `add2d` reported it, else `3`. */
  dimensions: string;
  /** The records as the trail takes them, in base64. */
  records: string;
  readings: Record<string, StoredReading>;
  skipped: EntityId[];
}
