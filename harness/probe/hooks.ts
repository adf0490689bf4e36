import type { Sim } from '../contract/scene.ts';
import { nearMiss } from '../system/spelling.ts';
import { show } from '../system/words.ts';
import { DefinitionError, RuleError } from './errors.ts';

export const OPTIONAL_HOOKS = [
  'readings',
  'render',
  'audio',
  'hostEvent',
  'save',
  'restore',
] as const;

/** `state` is apart, since a game may well have a property of that name, or a method like it. */
const STRICT_HOOKS = ['step', 'transforms', ...OPTIONAL_HOOKS];
const WORDS_NEAR_STATE = ['stats', 'stage'];

/** Checks what `create()` returned. A misspelt hook would otherwise shrink the check unseen. */
export function readSim(created: unknown): Sim {
  if (typeof created !== 'object' || created === null) {
    throw new DefinitionError(
      `create() returned ${show(created)}. Return an object with step(), and state() or transforms(out).`,
    );
  }
  const members = created as Record<string, unknown>;
  const absent = STRICT_HOOKS.filter((hook) => members[hook] === undefined);
  for (const name of methodNames(members)) {
    const meant = nearMiss(name, absent);
    if (meant !== undefined) {
      throw new DefinitionError(
        `create() returned a method ${show(name)}. Did you mean the hook "${meant}"? If not, rename it.`,
      );
    }
  }
  for (const hook of STRICT_HOOKS) {
    if (typeof members[hook] === 'function' || (hook !== 'step' && absent.includes(hook))) continue;
    throw new DefinitionError(
      `create() returned an object whose ${hook} is ${show(members[hook])}. Make ${hook}() a function.`,
    );
  }
  const sim = created as Sim;
  if (sim.transforms || sim.readings || hasState(sim)) return sim;
  throw new DefinitionError(
    `${doubtState(sim) ?? 'create() returned nothing to check'}. A scene needs state(), transforms(out) or readings().`,
  );
}

export function hasState(sim: Sim): boolean {
  return typeof sim.state === 'function';
}

/** For a sim without the hook `state`: what in it may have been meant as that hook. */
export function doubtState(sim: Sim): string | undefined {
  const { state } = sim as { state?: unknown };
  if (state !== undefined)
    return 'create() returned an object whose state is not a function, so it is not hashed';
  const slip = methodNames(sim).find(
    (name) => !WORDS_NEAR_STATE.includes(name) && nearMiss(name, ['state']),
  );
  return slip && `create() returned a method ${show(slip)}, which is not the hook "state"`;
}

export function isThenable(value: unknown): boolean {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}

/**
 * A generator's body does not run when it is called, so a hook that is one would pass without
 * having done anything.
 */
export function refuseGenerator(hook: string, returned: unknown): void {
  const tag = (returned as { [Symbol.toStringTag]?: unknown } | undefined)?.[Symbol.toStringTag];
  if (tag !== 'Generator' && tag !== 'AsyncGenerator') return;
  throw new RuleError(
    `${hook} returned a generator, whose code has not run. Make it a plain function.`,
  );
}

/** Checks what `transforms()` returned. An async one is sound only if it never waits. */
export function checkHasEnded(returned: unknown): Promise<void> | undefined {
  refuseGenerator('transforms()', returned);
  if (!isThenable(returned)) return undefined;
  const isPending = Symbol();
  return Promise.race([returned, Promise.resolve(isPending)]).then((first) => {
    if (first !== isPending) return;
    throw new RuleError(
      'transforms() returned a promise before it was done, and what it reports later is not hashed. Await in step() instead.',
    );
  });
}

function methodNames(object: object | null): string[] {
  if (object === null || object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(
    ([, { value }]) => typeof value === 'function',
  );
  return [
    ...own.map(([name]) => name),
    ...methodNames(Object.getPrototypeOf(object) as object | null),
  ];
}
