import type { Sim } from '../contract/scene.ts';
import { nearMiss } from '../system/spelling.ts';
import { show } from '../system/words.ts';
import { DefinitionError, RuleError } from './errors.ts';

const REQUIRED_HOOKS: readonly string[] = ['step', 'transforms'];
export const OPTIONAL_HOOKS = [
  'readings',
  'render',
  'audio',
  'hostEvent',
  'save',
  'restore',
] as const;

/** Checks what `create()` returned. A misspelt hook would otherwise shrink the check without a word. */
export function readSim(created: unknown): Sim {
  if (typeof created !== 'object' || created === null) {
    throw new DefinitionError(
      `create() returned ${show(created)}. Return an object with step() and transforms(out).`,
    );
  }
  const sim = created as Record<string, unknown>;
  const hooks = [...REQUIRED_HOOKS, ...OPTIONAL_HOOKS];
  const absent = hooks.filter((hook) => sim[hook] === undefined);
  for (const name of methodNames(sim)) {
    const meant = nearMiss(name, absent);
    if (meant !== undefined) {
      throw new DefinitionError(
        `create() returned a method ${show(name)}. Did you mean the hook "${meant}"? If not, rename it.`,
      );
    }
  }
  for (const hook of hooks) {
    if (
      typeof sim[hook] === 'function' ||
      (sim[hook] === undefined && !REQUIRED_HOOKS.includes(hook))
    )
      continue;
    throw new DefinitionError(
      `create() returned an object whose ${hook} is ${show(sim[hook])}. Make ${hook}() a function.`,
    );
  }
  return created as Sim;
}

/** A generator's body does not run when it is called, so a hook that is one would pass without having done anything. */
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
  if (typeof (returned as Partial<PromiseLike<unknown>> | undefined)?.then !== 'function')
    return undefined;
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
