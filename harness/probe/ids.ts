import { toBase64 } from './encoding.ts';
import { mix32 } from './random.ts';

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

/**
 * Hashes each step's ids twice: as a set, and in their order. Two runs with the same set in another order differ.
 * It stands apart from the trail, because ids may rightly differ between runs, as uuids do.
 */
export class IdTrail {
  private set = 0;
  private order = 0;
  /** Step, set and order, for each step whose ids are not those of the step before. */
  private readonly changes: number[] = [];

  add(id: unknown): void {
    const hash = typeof id === 'number' ? hashNumber(id) : hashText(String(id));
    this.set = (this.set + hash) | 0;
    this.order = Math.imul(this.order ^ (this.order >>> 15) ^ hash, 0x9e3779b1);
  }

  addAll(ids: ArrayLike<unknown>, count: number): void {
    for (let index = 0; index < count; index++) this.add(ids[index]);
  }

  beginStep(): void {
    this.set = this.order = 0;
  }

  endStep(step: number): void {
    const { changes, set, order } = this;
    if (changes.at(-2) !== set || changes.at(-1) !== order) changes.push(step, set, order);
  }

  result(): string {
    return toBase64(new Uint8Array(Int32Array.from(this.changes).buffer));
  }
}

export function isId(id: unknown): boolean {
  return typeof id === 'number' || typeof id === 'string';
}

/** Without `ids`, entities are numbered. */
export function areIds(ids: ArrayLike<unknown> | undefined, count: number): boolean {
  for (let index = 0; ids && index < count; index++) if (!isId(ids[index])) return false;
  return true;
}

function hashNumber(id: number): number {
  // The offset keeps the id 0 from hashing to 0, which a sum would not see.
  if ((id | 0) === id) return mix32(id + 0x7f4a7c15) | 0;
  float[0] = id;
  return mix32(mix32(words[0]!) ^ words[1]!) | 0;
}

function hashText(id: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return mix32(hash) | 0;
}
