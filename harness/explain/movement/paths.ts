// Counts the paths at which two states differ. Objects are paired by their path, since one more
// object moves the numbers of all that follow.
import { LIMITS } from '../../contract/limits.ts';
import { KIND } from '../../probe/state/format.ts';
import type { Step } from '../../probe/state/path.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { DecodedObject, decodeState, Mark, pathOf, type Value } from '../state/decode.ts';
import { itemCount, memberAt, type Member } from '../state/members.ts';
import { Tally, type Spread } from './tally.ts';

/** Takes each side's encoded state in base64, if it has one. An added object counts as one path. */
export function measurePaths(encoded: Pair<string | undefined>): Spread | undefined {
  const bytes = mapPair(encoded, (text) => Buffer.from(text ?? '', 'base64'));
  const isPartial = bytes.some(({ length }) => length >= LIMITS.dumpedStateBytes);
  const walk = new Walk(isPartial);
  walk.compare(mapPair(bytes, (side) => decodeState(side).root));
  const spread = walk.finish();
  return spread && isPartial ? { ...spread, isPartial } : spread;
}

class Walk {
  private readonly tally = new Tally();
  /** Each old object has one partner, so that cycles end and the time stays linear. */
  private readonly partners = new Map<DecodedObject, DecodedObject>();
  private readonly isPartial: boolean;

  constructor(isPartial: boolean) {
    this.isPartial = isPartial;
  }

  compare([was, is]: Pair<Value>, holder?: DecodedObject, step?: Step): void {
    const name = (): string => pathOf(holder, step);
    if (!(was instanceof DecodedObject && is instanceof DecodedObject)) {
      const isSame =
        was instanceof Mark && is instanceof Mark ? was.text === is.text : Object.is(was, is);
      if (isSame) this.tally.same();
      else this.tally.differsBy(name, [was, is]);
    } else if (!was.kind || !is.kind) return;
    else if (was.kind !== is.kind || was.buffer?.type !== is.buffer?.type) this.tally.differs(name);
    else if (!this.partners.has(was)) this.partners.set(was, is);
    else if (this.partners.get(was) !== is) this.tally.differs(name);
  }

  finish(): Spread | undefined {
    // The loop also reaches the pairs that it adds.
    for (const pair of this.partners) {
      if (pair.every(hasPlainKeys)) this.compareKeyed(pair);
      else this.compareItems(pair);
      this.compareMembers(
        pair[1],
        mapPair(
          pair,
          ({ fields }) => new Map(fields.map(([step, value]) => [step, { step, value }])),
        ),
      );
    }
    return this.tally.finish();
  }

  private compareItems(pair: Pair<DecodedObject>): void {
    const [old, fresh] = pair;
    const [was, is] = mapPair(pair, itemCount);
    if (old.buffer && fresh.buffer?.bytes.equals(old.buffer.bytes)) return this.tally.same(is);
    for (let index = 0; index < Math.min(was, is); index++) {
      const [before, after] = [memberAt(old, index), memberAt(fresh, index)];
      if (fresh.kind === KIND.map)
        this.compare([old.keys[index], fresh.keys[index]], fresh, { spread: '.keys()', index });
      this.compare([before?.value, after?.value], fresh, after?.step);
    }
    if (!this.isPartial)
      this.tally.unpaired({ added: Math.max(0, is - was), removed: Math.max(0, was - is) });
  }

  private compareKeyed(pair: Pair<DecodedObject>): void {
    const sides = mapPair(pair, (object) => {
      const members = keysOf(object).map((key, index): [Value, Member] => [
        key,
        { step: object.stepToItem(index), value: object.items[index] },
      ]);
      return new Map(members);
    });
    this.compareMembers(pair[1], sides);
    const [was, is] = mapPair(pair, (object) =>
      keysOf(object).filter((key) => sides.every((side) => side.has(key))),
    );
    const index = was.findIndex((key, at) => !Object.is(key, is[at]));
    if (index >= 0) this.tally.differs(() => `the order of ${pathOf(pair[1])}`);
  }

  private compareMembers(holder: DecodedObject, [old, fresh]: Pair<Map<Value, Member>>): void {
    let paired = 0;
    for (const [key, { step, value }] of fresh) {
      const partner = old.get(key);
      if (!partner) continue;
      paired++;
      this.compare([partner.value, value], holder, step);
    }
    // What lies past the end of the bytes is not known to be missing.
    if (!this.isPartial)
      this.tally.unpaired({ added: fresh.size - paired, removed: old.size - paired });
  }
}

function hasPlainKeys(object: DecodedObject): boolean {
  const isKeyed = object.kind === KIND.map || object.kind === KIND.set;
  return isKeyed && keysOf(object).every((key) => Object(key) !== key);
}

function keysOf({ kind, keys, items }: DecodedObject): Value[] {
  return kind === KIND.map ? keys.slice(0, items.length) : items;
}
