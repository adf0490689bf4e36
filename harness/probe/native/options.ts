import {
  lastStepOf,
  type ProgramOptions,
  type SceneDefinition,
} from '../../contract/definition.ts';
import type { RunRequest } from '../../contract/run.ts';
import { PLACEHOLDER } from './definition.ts';

/** The arguments and variables of one run of a program, filled in. */
export function optionsOfRun(
  { args, env, definition }: ProgramOptions & { definition: SceneDefinition },
  request: RunRequest,
): ProgramOptions {
  const lastStep = String(request.lastStep ?? lastStepOf(definition));
  const seed = String(request.seed ?? definition.native?.seed);
  const fillIn = (word: string): string =>
    word.replace(PLACEHOLDER, (_, name: string) => (name === 'seed' ? seed : lastStep));
  const varied = request.conditions?.options;
  const variables = Object.entries({ ...env, ...varied?.env }).map(
    ([name, value]) => [name, fillIn(value)] as const,
  );
  return {
    args: [...args, ...(varied?.args ?? [])].map(fillIn),
    env: { ...Object.fromEntries(variables), SAMESIM_LAST_STEP: lastStep, SAMESIM_SEED: seed },
  };
}
