// Ids are no part of a result, since they may be uuids. But the same ids in another order, as in a
// shuffled deck, are a difference.
import type { Run, SceneEvidence } from './evidence.ts';

/** From `step` on, until the next change. */
interface IdChange {
  step: number;
  set: number;
  order: number;
}

export interface IdComparison {
  /** The first step with the same ids in another order. */
  reorderedStep?: number;
  /** The first step with other ids, whose order cannot be compared. */
  renamedStep?: number;
}

/** Compares two runs' `idTrail`. */
export function compareIds(a = '', b = ''): IdComparison {
  const found: IdComparison = {};
  if (a === b) return found;
  const [ours, theirs] = [readChanges(a), readChanges(b)];
  for (let [here, there] = [0, 0]; ;) {
    const [own, other] = [ours[here], theirs[there]];
    if (!own || !other) return found;
    const step = Math.max(own.step, other.step);
    if (own.set !== other.set) found.renamedStep ??= step;
    else if (own.order !== other.order) return { ...found, reorderedStep: step };
    const [ownEnd, otherEnd] = [
      ours[here + 1]?.step ?? Infinity,
      theirs[there + 1]?.step ?? Infinity,
    ];
    if (ownEnd <= otherEnd) here++;
    if (otherEnd <= ownEnd) there++;
  }
}

export function compareRunIds(
  { idTrails = {} }: Pick<SceneEvidence, 'idTrails'>,
  a: Run,
  b: Run,
): IdComparison {
  return compareIds(idTrails[a.idTrail ?? ''], idTrails[b.idTrail ?? '']);
}

/**
 * Numbers a scene's runs, so that two with one trail get different numbers if they hold the same
 * ids in another order.
 */
export class IdOrders {
  /** By trail: for each number, the id trails that have it. */
  private readonly orders = new Map<string | undefined, Set<string>[]>();

  /** Gives undefined for the first order, which nearly every run has. */
  numberOf(trail: string | undefined, idTrail = ''): number | undefined {
    const orders = this.orders.get(trail) ?? [];
    this.orders.set(trail, orders);
    const fits = (order: Set<string>): boolean =>
      order.has(idTrail) ||
      [...order].every((other) => compareIds(other, idTrail).reorderedStep === undefined);
    const index = orders.findIndex(fits);
    if (index === -1) return orders.push(new Set([idTrail])) - 1 || undefined;
    orders[index]?.add(idTrail);
    return index || undefined;
  }
}

/** Runs that come from several reports were numbered apart, so the judge numbers them again. */
export function withIdOrders(scene: SceneEvidence): SceneEvidence {
  const orders = new IdOrders();
  const runs = scene.runs.map((run) => ({
    ...run,
    idOrder: orders.numberOf(run.trail, scene.idTrails?.[run.idTrail ?? '']),
  }));
  return { ...scene, runs };
}

function readChanges(base64: string): IdChange[] {
  const bytes = Buffer.from(base64, 'base64');
  return Array.from({ length: Math.floor(bytes.length / 12) }, (_, index) => ({
    step: bytes.readUInt32LE(index * 12),
    set: bytes.readUInt32LE(index * 12 + 4),
    order: bytes.readUInt32LE(index * 12 + 8),
  }));
}
