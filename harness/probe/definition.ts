import type { SceneDefinition } from '../contract/definition.ts';
import { LIMITS } from '../contract/limits.ts';
import { VARIATION_NAMES, type Layout, type Scene } from '../contract/scene.ts';
import { suggest } from '../system/spelling.ts';
import { formatCount, shorten, show } from '../system/words.ts';
import { DefinitionError } from './errors.ts';
import { readNative } from './native/definition.ts';
import { readPipeline } from './pipeline.ts';

const KEYS = [
  'steps',
  'layout',
  'seed',
  'params',
  'replay',
  'variations',
  'holes',
  'pipeline',
  'desktop',
  'time',
  'ignore',
  'inputs',
  'create',
  'native',
];
const LAYOUTS: readonly Layout[] = ['f32', 'f64', 'fixed', 'mm'];

/** Checks a scene module's default export. */
export function readScene(module: unknown): { scene: Scene; definition: SceneDefinition } {
  const scene = (module as { default?: unknown }).default;
  if (typeof scene !== 'object' || scene === null || Array.isArray(scene)) {
    const found =
      scene === undefined ? 'there is no default export' : `the default export is ${show(scene)}`;
    throw new DefinitionError(`${found}. Write: export default { steps: [60], create() { ... } }`);
  }
  const unknownKey = Object.keys(scene).find((key) => !KEYS.includes(key));
  if (unknownKey !== undefined)
    throw new DefinitionError(`unknown key ${show(unknownKey)}. ${suggest(unknownKey, KEYS)}`);

  const {
    steps,
    layout = 'f32',
    seed = 0,
    replay,
    variations = [],
    holes = [],
    pipeline,
    desktop = 'node',
    time = 'real',
    ignore,
    inputs,
    create,
    native,
  } = scene as Record<string, unknown>;
  if (typeof create !== 'function' && native === undefined) {
    throw new DefinitionError(
      `create is ${show(create)}. Make it a function that returns { step, state }.`,
    );
  }
  if (inputs !== undefined && typeof inputs !== 'function')
    throw new DefinitionError(`inputs is ${show(inputs)}. Make it a function (random, step).`);
  if (!['number', 'bigint', 'string'].includes(typeof seed))
    throw new DefinitionError(`seed is ${show(seed)}. Make it a number.`);
  if (replay !== undefined && (typeof replay !== 'string' || replay === '')) {
    throw new DefinitionError(
      `replay is ${show(replay)}. Make it a path from the scene's file, such as './duel.jsonl'.`,
    );
  }
  const definition: SceneDefinition = {
    steps: readSteps(steps),
    layout: readChoice('layout', layout, LAYOUTS),
    replay,
    replaySeed: replay !== undefined && isWhole(seed) ? Number(seed) : undefined,
    seedType: (['bigint', 'string'] as const).find((type) => typeof seed === type),
    makesInputs: inputs === undefined ? undefined : true,
    variations: readTexts('variations', variations).map((name) =>
      readChoice('variation', name, VARIATION_NAMES),
    ),
    holes: readTexts('holes', holes).map(shorten),
    pipeline: pipeline === undefined ? undefined : readPipeline(pipeline),
    desktop:
      readChoice('desktop', desktop, ['node', 'chromium']) === 'node' ? undefined : 'chromium',
    time: readChoice('time', time, ['real', 'virtual']) === 'real' ? undefined : 'virtual',
    ignore: ignore === undefined ? undefined : readTexts('ignore', ignore),
    native: native === undefined ? undefined : readNative(scene as Record<string, unknown>),
  };
  return { scene: scene as Scene, definition };
}

function isWhole(seed: unknown): boolean {
  return Number.isSafeInteger(Number(seed)) && String(Number(seed)) === String(seed);
}

function readSteps(steps: unknown): number[] {
  if (!Array.isArray(steps) || steps.length === 0) {
    throw new DefinitionError(
      `steps is ${Array.isArray(steps) ? 'empty' : show(steps)}. List the sim steps to stamp, such as [60, 600].`,
    );
  }
  if (steps.length > LIMITS.stamps) {
    throw new DefinitionError(
      `steps has ${formatCount(steps.length)} entries, and the limit is ${formatCount(LIMITS.stamps)}. ` +
        'Stamp fewer: the trail covers every step between them.',
    );
  }
  let previous = -1;
  return Array.from(steps, (step: unknown) => {
    if (typeof step !== 'number' || !Number.isInteger(step) || step < 0) {
      throw new DefinitionError(
        `steps has ${show(step)}. Every step must be a whole number, 0 or more.`,
      );
    }
    if (step > LIMITS.lastStep) {
      throw new DefinitionError(
        `steps has ${formatCount(step)}, and the limit is ${formatCount(LIMITS.lastStep)}. Stamp an earlier step.`,
      );
    }
    if (step <= previous)
      throw new DefinitionError(
        `steps has ${step} after ${previous}. List them in ascending order, each once.`,
      );
    previous = step;
    return step;
  });
}

function readChoice<Choice extends string>(
  what: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined)
    throw new DefinitionError(`unknown ${what} ${show(value)}. ${suggest(String(value), choices)}`);
  return choice;
}

function readTexts(key: string, value: unknown): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return [...value];
  throw new DefinitionError(
    `${key} must be an array of strings, and is ${show(value)}${Array.isArray(value) ? ' of something else' : ''}.`,
  );
}
