import { LIMITS } from '../../contract/limits.ts';
import { formatCount } from '../../system/words.ts';
import { StateError, type Kind } from './format.ts';
import type { Scope } from './ignore.ts';
import { formatPath, type Step } from './path.ts';
import type { Shape } from './shapes.ts';

/** An object of the state, and the first way to it. */
export interface Visit {
  object: object;
  number: number;
  scope: Scope;
  parent: Visit | undefined;
  step: Step | undefined;
  /** Found once, since asking for a prototype is slow. */
  kind: Kind | undefined;
  isPlainArray: boolean;
  /** As in the walk before, which is the best guess for this one. */
  shape: Shape | undefined;
}

/**
 * Numbers the objects of one walk in the order that they are met. Most come in the same order as
 * in the walk before, so its visits are kept, and such an object costs no lookup.
 */
export class ObjectQueue {
  /** Those from `length` on are of the walk before. No object is in two. */
  private readonly visits: Visit[] = [];
  private readonly byObject = new Map<object, Visit>();
  private length = 0;

  begin(): void {
    this.length = 0;
  }

  at(number: number): Visit | undefined {
    return number < this.length ? this.visits[number] : undefined;
  }

  /** Gives the object's number if this walk has met it already. */
  add(object: object, scope: Scope, parent?: Visit, step?: Step): number | undefined {
    let visit = this.visits[this.length];
    if (visit?.object !== object) {
      visit = this.byObject.get(object);
      if (visit && visit.number < this.length) return visit.number;
      visit ??= this.append(object, scope);
      this.moveToEnd(visit);
    }
    visit.scope = scope;
    visit.parent = parent;
    visit.step = step;
    if (++this.length <= LIMITS.stateObjects) return undefined;
    throw new StateError(
      `takes the state past the limit of ${formatCount(LIMITS.stateObjects)} objects. Return less, or look for a getter that makes new ones without end.`,
    );
  }

  /** Lets go of the objects that have left the state. */
  end(): void {
    for (const { object } of this.visits.splice(this.length)) this.byObject.delete(object);
  }

  private append(object: object, scope: Scope): Visit {
    const number = this.visits.length;
    const shape = this.visits[this.length]?.shape;
    const visit: Visit = {
      object,
      number,
      scope,
      parent: undefined,
      step: undefined,
      kind: undefined,
      isPlainArray: false,
      shape,
    };
    this.visits.push(visit);
    this.byObject.set(object, visit);
    return visit;
  }

  private moveToEnd(visit: Visit): void {
    const displaced = this.visits[this.length] ?? visit;
    displaced.number = visit.number;
    this.visits[displaced.number] = displaced;
    visit.number = this.length;
    this.visits[visit.number] = visit;
  }
}

/** The path of an object, or with `last` of one of its values. */
export function pathOf(visit: Visit | undefined, last?: Step): string {
  const steps = last === undefined ? [] : [last];
  for (let at = visit; at?.step !== undefined; at = at.parent) steps.push(at.step);
  return formatPath(steps.reverse());
}
