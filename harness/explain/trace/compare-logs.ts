// Lines up two logs: in each step, a stream's nth event on one side with its nth on the other.
import type { EventLog, Stream } from '../../contract/trace.ts';
import { NOT_RUN, type Pair } from '../explanation.ts';
import type { TracedEvent } from './traced-pair.ts';

export interface Mismatch extends TracedEvent {
  key: number;
  /** How many events of its stream came before it in its step. */
  occurrence: number;
}

/**
 * Each stream's first unequal pair of values, in the first side's order; and each stream's first
 * event that has no partner.
 */
export function compareLogs([a, b]: Pair<EventLog>): { unequal: Mismatch[]; unpaired: Mismatch[] } {
  const endStep = Math.min(a.endStep ?? Infinity, b.endStep ?? Infinity);
  const [unequal, unpaired] = [new Map<number, Mismatch>(), new Map<number, Mismatch>()];
  const note = (found: Map<number, Mismatch>, mismatch: Omit<Mismatch, 'stack'>): void => {
    const { key } = mismatch;
    if (!found.has(key))
      found.set(key, { ...mismatch, stack: a.stacks[key] ?? b.stacks[key] ?? [] });
  };
  const theirSteps = splitBySteps(b);
  const ourSteps = splitBySteps(a);
  const steps = [...new Set([...ourSteps.keys(), ...theirSteps.keys()])].sort((x, y) => x - y);
  for (const step of steps.filter((candidate) => candidate < endStep)) {
    const [ours, theirs] = [splitByKeys(ourSteps.get(step)), splitByKeys(theirSteps.get(step))];
    const counts = new Map<number, number>();
    for (const [key, value] of ourSteps.get(step) ?? []) {
      const occurrence = counts.get(key) ?? 0;
      counts.set(key, occurrence + 1);
      const other = theirs.get(key)?.[occurrence];
      if (other === value) continue;
      const values: Pair<string> = [value, other ?? NOT_RUN];
      if (other === undefined) note(unpaired, { key, step, occurrence, values });
      else if (!unequal.has(key))
        note(unequal, {
          key,
          step,
          occurrence,
          values,
          isReordered: isShuffled(ours.get(key), theirs.get(key)),
        });
    }
    for (const [key, values] of theirs) {
      const occurrence = counts.get(key) ?? 0;
      const extra = values[occurrence];
      if (extra !== undefined) note(unpaired, { key, step, occurrence, values: [NOT_RUN, extra] });
    }
  }
  return { unequal: [...unequal.values()], unpaired: [...unpaired.values()] };
}

export function streamOf({ keys, steps, values }: EventLog, key: number, fromStep = 0): Stream {
  const isWanted = (_: unknown, index: number): boolean =>
    keys[index] === key && (steps[index] ?? 0) >= fromStep;
  return { key, steps: steps.filter(isWanted), values: values.filter(isWanted) };
}

export function takeFrom({ key, steps, values }: Stream, count: number): Stream {
  return { key, steps: steps.slice(0, count), values: values.slice(0, count) };
}

/** Each step's values, by stream. */
export function tabulate(log: EventLog): Map<number, Map<number, string[]>> {
  return new Map([...splitBySteps(log)].map(([step, events]) => [step, splitByKeys(events)]));
}

function isShuffled(ours: string[] = [], theirs: string[] = []): boolean {
  return ours.toSorted().join('\n') === theirs.toSorted().join('\n');
}

function splitByKeys(events: [key: number, value: string][] = []): Map<number, string[]> {
  const byKeys = new Map<number, string[]>();
  for (const [key, value] of events) append(byKeys, key, value);
  return byKeys;
}

function splitBySteps({ keys, steps, values }: EventLog): Map<number, [number, string][]> {
  const bySteps = new Map<number, [key: number, value: string][]>();
  keys.forEach((key, index) => append(bySteps, steps[index] ?? 0, [key, values[index] ?? '']));
  return bySteps;
}

function append<Item>(lists: Map<number, Item[]>, key: number, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
