import type { EntityId, Layout } from '../contract/scene.ts';
import type { StoredReading } from '../contract/stamp.ts';
import type { StateDump } from '../contract/taps.ts';
import { fieldName } from '../probe/layouts.ts';
import { compareValues } from './compare-values.ts';
import type { Pair, StateDifference } from './explanation.ts';
import { State } from './states.ts';

const NAMED_ENTITIES = 8;

/** `dumps` holds each side's last steps, ending with the one to compare. Gives undefined if that is the same on both. */
export function compareStates(
  dumps: Pair<StateDump[]>,
  layout: Layout,
): StateDifference | undefined {
  const [a, b] = dumps.map((side) => new State(side.at(-1)!, layout)) as Pair<State>;
  const found = a.hasSameRecords(b)
    ? (compareReadings(a.dump, b.dump) ?? compareIdOrder(a, b))
    : compareEntities(a, b, layout);
  if (!found) return undefined;
  const skippedOnlyOn = onlyOn(
    dumps.map((side) => [...new Set(side.flatMap(({ skipped }) => skipped))]) as Pair<EntityId[]>,
  );
  const explainsOrder = found.difference === 'order' && skippedOnlyOn.flat().length > 0;
  return {
    ...found,
    entityCounts: [a.ids.length, b.ids.length],
    ...(explainsOrder && { skippedOnlyOn: firstFew(skippedOnlyOn) }),
  };
}

type Found = Omit<StateDifference, 'entityCounts'>;

function compareEntities(a: State, b: State, layout: Layout): Found {
  const byPosition = a.ids.length === b.ids.length ? changedPairs(a, b, (index) => index) : [];
  const hasSameIds = a.ids.every((id, index) => id === b.ids[index]);
  const isPermuted = byPosition.length > 1 && a.hasSameRecordsInAnyOrder(b);
  // Entities whose ids stay in their order have swapped values, not places.
  if (isPermuted && !hasSameIds)
    return {
      difference: 'order',
      entity: a.ids[byPosition[0]![0]],
      differingEntities: byPosition.length,
    };
  const idsArePositions = isPermuted && a.ids.every((id, index) => id === index);
  const strangers = onlyOn([a.ids, b.ids]);
  const canMatchIds = a.hasUniqueIds && b.hasUniqueIds;
  const byId = canMatchIds ? changedPairs(a, b, (index) => b.indexOf(a.ids[index]!)) : [];
  const hasStrangers = strangers.flat().length > 0;
  // Ids are only names, and may differ between sides that hold the same entities. Equal counts are then compared by position.
  const wasReplaced =
    canMatchIds && hasStrangers && strangers[0].length < a.ids.length && byId.length === 0;
  if (a.ids.length !== b.ids.length || wasReplaced) {
    const [longer, shorter] = a.ids.length > b.ids.length ? [a, b] : [b, a];
    const entity = strangers.flat()[0] ?? longer.ids[shorter.ids.length];
    const differingEntities = Math.max(
      strangers.flat().length,
      longer.ids.length - shorter.ids.length,
    );
    return { difference: 'entities', entity, differingEntities, onlyOn: firstFew(strangers) };
  }
  const changed = canMatchIds && !hasStrangers ? byId : byPosition;
  const [index, otherIndex] = changed[0]!;
  const slot = a.differingSlot(index, b, otherIndex)!;
  return {
    difference: 'value',
    entity: a.ids[index],
    field: fieldName(slot, a.dump.dimensions[index] === '2'),
    ...compareValues([a.value(index, slot), b.value(otherIndex, slot)], layout === 'f32'),
    differingEntities: changed.length,
    ...(idsArePositions && { idsArePositions }),
  };
}

/** For states whose records are the same, as those of two shuffled decks are. */
function compareIdOrder(a: State, b: State): Found | undefined {
  const moved = a.ids.filter((id, index) => id !== b.ids[index]);
  const hasSameIds = onlyOn([a.ids, b.ids]).flat().length === 0;
  return moved.length > 0 && hasSameIds
    ? { difference: 'order', entity: moved[0], differingEntities: moved.length }
    : undefined;
}

function changedPairs(
  a: State,
  b: State,
  partnerOf: (index: number) => number | undefined,
): Pair<number>[] {
  const pairs: Pair<number>[] = [];
  for (let index = 0; index < a.ids.length; index++) {
    const partner = partnerOf(index);
    if (partner !== undefined && a.differingSlot(index, b, partner) !== undefined)
      pairs.push([index, partner]);
  }
  return pairs;
}

function compareReadings(a: StateDump, b: StateDump): Found | undefined {
  const [ours, theirs] = [a, b].map(({ readings }) => new Map(Object.entries(readings))) as Pair<
    Map<string, StoredReading>
  >;
  const field = [...ours.keys(), ...theirs.keys()].find(
    (name) => ours.get(name) !== theirs.get(name),
  );
  if (field === undefined) return undefined;
  const [x, y] = [ours.get(field), theirs.get(field)];
  const shown: Partial<Found> =
    x === undefined || y === undefined
      ? { values: [String(x ?? 'absent'), String(y ?? 'absent')] }
      : compareValues([revive(x), revive(y)], false);
  return { difference: 'reading', field, ...shown, differingEntities: 0 };
}

function revive(reading: StoredReading): number | bigint {
  return typeof reading === 'string' && reading.endsWith('n')
    ? BigInt(reading.slice(0, -1))
    : Number(reading);
}

function onlyOn([a, b]: Pair<EntityId[]>): Pair<EntityId[]> {
  const [inA, inB] = [new Set(a), new Set(b)];
  return [a.filter((id) => !inB.has(id)), b.filter((id) => !inA.has(id))];
}

function firstFew([a, b]: Pair<EntityId[]>): Pair<EntityId[]> {
  return [a.slice(0, NAMED_ENTITIES), b.slice(0, NAMED_ENTITIES)];
}
