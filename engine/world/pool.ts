import { itemAt } from '../math/item-at.ts';
import type { Id } from '../model/data.ts';
import type { FloatPose } from '../model/float-pose.ts';

/** x, y, z, qx, qy, qz, qw, and the radius of a sphere around the thing's bounds. */
export const STRIDE = 8;

export interface SavedPool {
  ids: Id[];
  decorative: boolean[];
  values: Float64Array;
}

/**
 * Packed transforms: create appends, and destroy moves the last into the gap. Any create or destroy, even of a decorative
 * entity, therefore changes the order in which the others are hashed, and so is allowed only on the sim clock.
 */
export class Pool {
  ids: Id[] = [];
  decorative: boolean[] = [];
  values = new Float64Array(64 * STRIDE);
  /** The values of the step before, for drawing between the two. */
  previous = new Float64Array(64 * STRIDE);
  private indexes = new Map<Id, number>();
  private onSimClock = false;

  /** Runs one fixed step's work. */
  tick(work: () => void): void {
    this.previous.set(this.values);
    this.onSimClock = true;
    try {
      work();
    } finally {
      this.onSimClock = false;
    }
  }

  create(id: Id, decorative: boolean, pose: FloatPose): void {
    this.requireSimClock('created', id);
    const offset = this.ids.length * STRIDE;
    if (offset === this.values.length) this.reserve(this.values, offset * 2);
    this.indexes.set(id, this.ids.length);
    this.ids.push(id);
    this.decorative.push(decorative);
    this.move(id, pose);
    this.previous.set(this.values.subarray(offset, offset + STRIDE), offset);
  }

  destroy(id: Id): void {
    this.requireSimClock('destroyed', id);
    const index = this.indexes.get(id);
    if (index === undefined) return;
    const last = this.ids.length - 1;
    for (const array of [this.values, this.previous])
      array.copyWithin(index * STRIDE, last * STRIDE, (last + 1) * STRIDE);
    this.indexes.set(itemAt(this.ids, last), index);
    this.indexes.delete(id);
    for (const list of [this.ids, this.decorative]) list.copyWithin(index, last).pop();
  }

  has(id: Id): boolean {
    return this.indexes.has(id);
  }

  move(id: Id, { position, rotation }: FloatPose): void {
    const { values } = this;
    const offset = this.offsetOf(id);
    values[offset] = position.x;
    values[offset + 1] = position.y;
    values[offset + 2] = position.z;
    values[offset + 3] = rotation.x;
    values[offset + 4] = rotation.y;
    values[offset + 5] = rotation.z;
    values[offset + 6] = rotation.w;
  }

  setRadius(id: Id, radius: number): void {
    this.values[this.offsetOf(id) + 7] = radius;
  }

  /** `values` is this step's or `previous`. */
  read(id: Id, values = this.values): FloatPose {
    const offset = this.offsetOf(id);
    return {
      position: { x: values[offset]!, y: values[offset + 1]!, z: values[offset + 2]! },
      rotation: {
        x: values[offset + 3]!,
        y: values[offset + 4]!,
        z: values[offset + 5]!,
        w: values[offset + 6]!,
      },
    };
  }

  save(): SavedPool {
    return {
      ids: [...this.ids],
      decorative: [...this.decorative],
      values: this.values.slice(0, this.ids.length * STRIDE),
    };
  }

  restore({ ids, decorative, values }: SavedPool): void {
    this.ids = [...ids];
    this.decorative = [...decorative];
    this.indexes = new Map(ids.map((id, index) => [id, index]));
    this.reserve(values, Math.max(values.length, this.values.length));
    this.previous.set(values);
  }

  private offsetOf(id: Id): number {
    const index = this.indexes.get(id);
    if (index === undefined)
      throw new Error(
        `Thing ${id} has no transform: it is gone, or has neither a pose nor a body.`,
      );
    return index * STRIDE;
  }

  private reserve(values: Float64Array, length: number): void {
    const { previous } = this;
    this.values = new Float64Array(length);
    this.values.set(values);
    this.previous = new Float64Array(length);
    this.previous.set(previous);
  }

  private requireSimClock(verb: string, id: Id): void {
    if (this.onSimClock) return;
    throw new Error(
      `Entity ${id} was ${verb} on the render clock, so the hash would depend on the frame rate. Use a command or a UI message.`,
    );
  }
}
