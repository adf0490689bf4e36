import type { EntityId, Layout } from '../contract/scene.ts';
import type { StateDump } from '../contract/taps.ts';
import { fieldName } from '../probe/layouts.ts';
import { ROOT } from '../probe/state/path.ts';
import { compareValues, parseReading } from './compare-values.ts';
import { mapPair, type Pair, type StateDifference } from './explanation.ts';
import { findPathDifference } from './state/compare.ts';
import { Entities } from './entities.ts';

const NAMED_ENTITIES = 8;

/**
 * `dumps` holds each side's last steps, ending with the one to compare. Gives undefined if that is
 * the same on both.
 */
export function compareStates(
  dumps: Pair<StateDump[]>,
  layout: Layout,
): StateDifference | undefined {
  const [ours, theirs] = mapPair(dumps, (side) => side.at(-1));
  if (!ours || !theirs) return undefined;
  const [a, b] = [new Entities(ours, layout), new Entities(theirs, layout)];
  // A path says more than an entity does, since transforms are made from the state.
  const inState = compareData(ours, theirs);
  const inRecords = (): Found | undefined =>
    a.hasSameRecords(b)
      ? (compareReadings(ours, theirs) ?? compareIdOrder(a, b))
      : compareEntities(a, b, layout);
  const found = inState?.path === undefined ? (inRecords() ?? inState) : inState;
  if (!found) return undefined;
  const skippedOnlyOn = onlyOn(
    mapPair(dumps, (side) => [...new Set(side.flatMap(({ skipped }) => skipped))]),
  );
  const explainsOrder = found.difference === 'order' && skippedOnlyOn.flat().length > 0;
  return {
    ...found,
    entityCounts: [a.ids.length, b.ids.length],
    ...(explainsOrder && { skippedOnlyOn: firstFew(skippedOnlyOn) }),
  };
}

type Found = Omit<StateDifference, 'entityCounts'>;

/** It has no path if the difference lies past the bytes that a dump holds. */
function compareData({ state: a }: StateDump, { state: b }: StateDump): Found | undefined {
  if (a?.digest === b?.digest) return undefined;
  const found: Found = { difference: 'state', differingEntities: 0 };
  if (!a || !b) {
    const values = mapPair([a, b], (state) => (state ? 'present' : 'absent'));
    return { ...found, path: ROOT, values };
  }
  const encoded = mapPair([a, b], ({ bytes }) => Buffer.from(bytes, 'base64'));
  return { ...found, ...findPathDifference(encoded) };
}

function compareEntities(a: Entities, b: Entities, layout: Layout): Found {
  const byPosition = a.ids.length === b.ids.length ? changedPairs(a, b, (index) => index) : [];
  const hasSameIds = a.ids.every((id, index) => id === b.ids[index]);
  const isPermuted = byPosition.length > 1 && a.hasSameRecordsInAnyOrder(b);
  // Entities whose ids stay in their order have swapped values, not places.
  if (isPermuted && !hasSameIds)
    return {
      difference: 'order',
      entity: a.ids[byPosition[0]?.[0] ?? 0],
      differingEntities: byPosition.length,
    };
  const idsArePositions = isPermuted && a.ids.every((id, index) => id === index);
  const strangers = onlyOn([a.ids, b.ids]);
  const canMatchIds = a.hasUniqueIds && b.hasUniqueIds;
  const byId = canMatchIds ? changedPairs(a, b, (_, id) => b.indexOf(id)) : [];
  const hasStrangers = strangers.flat().length > 0;
  // Ids are only names, and may differ between sides that hold the same entities. Equal counts are
  // then compared by position.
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
  const [index, otherIndex] = changed[0] ?? [0, 0];
  const slot = a.differingSlot(index, b, otherIndex) ?? 0;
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
function compareIdOrder(a: Entities, b: Entities): Found | undefined {
  const moved = a.ids.filter((id, index) => id !== b.ids[index]);
  const hasSameIds = onlyOn([a.ids, b.ids]).flat().length === 0;
  return moved.length > 0 && hasSameIds
    ? { difference: 'order', entity: moved[0], differingEntities: moved.length }
    : undefined;
}

function changedPairs(
  a: Entities,
  b: Entities,
  partnerOf: (index: number, id: EntityId) => number | undefined,
): Pair<number>[] {
  const pairs: Pair<number>[] = [];
  for (const [index, id] of a.ids.entries()) {
    const partner = partnerOf(index, id);
    if (partner !== undefined && a.differingSlot(index, b, partner) !== undefined)
      pairs.push([index, partner]);
  }
  return pairs;
}

function compareReadings(a: StateDump, b: StateDump): Found | undefined {
  const [ours, theirs] = mapPair([a, b], ({ readings }) => new Map(Object.entries(readings)));
  const field = [...ours.keys(), ...theirs.keys()].find(
    (name) => ours.get(name) !== theirs.get(name),
  );
  if (field === undefined) return undefined;
  const [x, y] = [ours.get(field), theirs.get(field)];
  const shown: Partial<Found> =
    x === undefined || y === undefined
      ? { values: [String(x ?? 'absent'), String(y ?? 'absent')] }
      : compareValues([parseReading(x), parseReading(y)], false);
  return { difference: 'reading', field, ...shown, differingEntities: 0 };
}

function onlyOn([a, b]: Pair<EntityId[]>): Pair<EntityId[]> {
  const [inA, inB] = [new Set(a), new Set(b)];
  return [a.filter((id) => !inB.has(id)), b.filter((id) => !inA.has(id))];
}

function firstFew([a, b]: Pair<EntityId[]>): Pair<EntityId[]> {
  return [a.slice(0, NAMED_ENTITIES), b.slice(0, NAMED_ENTITIES)];
}
