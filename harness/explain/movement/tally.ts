import type { Pair } from '../explanation.ts';

/** How many entities, paths or readings differ at one step, and by how much. */
export interface Spread {
  /** With those that were added or removed. */
  differing: number;
  /** Those that either side has. */
  total: number;
  added: number;
  removed: number;
  /** The one that moved farthest. If none moved by an amount, it is the first that differs. */
  example?: { name: string; distance?: number };
  /** Only the start of a large state was compared. */
  isPartial?: true;
}

export class Tally {
  private readonly spread: Spread = { differing: 0, total: 0, added: 0, removed: 0 };
  /** A path's name is dear, and only one is needed. */
  private nameOf: (() => string) | undefined;
  private distance = 0;

  same(count = 1): void {
    this.spread.total += count;
  }

  differs(nameOf: () => string, distance = 0): void {
    this.spread.total++;
    this.spread.differing++;
    this.nameOf ??= nameOf;
    if (Number.isFinite(distance) && distance > this.distance)
      [this.nameOf, this.distance] = [nameOf, distance];
  }

  /** Only numbers and bigints lie a distance apart. */
  differsBy(nameOf: () => string, [was, is]: Pair<unknown>): void {
    if (typeof was === 'number' && typeof is === 'number') this.differs(nameOf, Math.abs(is - was));
    else if (typeof was === 'bigint' && typeof is === 'bigint')
      this.differs(nameOf, Math.abs(Number(is - was)));
    else this.differs(nameOf);
  }

  unpaired({ added = 0, removed = 0 }: Partial<Spread>): void {
    this.spread.added += added;
    this.spread.removed += removed;
    this.spread.differing += added + removed;
    this.spread.total += added + removed;
  }

  /** Gives undefined if there was nothing to count. */
  finish(): Spread | undefined {
    const example = this.nameOf && { name: this.nameOf(), distance: this.distance || undefined };
    return this.spread.total > 0 ? { ...this.spread, example } : undefined;
  }
}
