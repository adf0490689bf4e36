import type { PipelineOutline } from '../contract/scene.ts';
import { DefinitionError } from './errors.ts';

/** Checks a scene's `pipeline`, and keeps only what the index holds. */
export function readPipeline(pipeline: unknown): PipelineOutline {
  const { order, signals } = Object(pipeline) as Record<string, unknown>;
  if (!Array.isArray(signals)) refuse('signals is no array');
  return {
    order: readNames('order', order),
    signals: signals.map((signal: unknown, index) => {
      const { name, nextStep, emitters, consumers } = Object(signal) as Record<string, unknown>;
      if (typeof name !== 'string') refuse(`signals[${index}] has no name`);
      return {
        name,
        nextStep: nextStep === true,
        emitters: readNames(`signals[${index}].emitters`, emitters),
        consumers: readNames(`signals[${index}].consumers`, consumers),
      };
    }),
  };
}

function readNames(key: string, names: unknown): string[] {
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return [...names];
  refuse(`${key} is no array of strings`);
}

function refuse(fault: string): never {
  throw new DefinitionError(
    `pipeline.${fault}. Write: pipeline: { order: ['move'], signals: [{ name: 'hit', emitters: ['move'], consumers: [] }] }`,
  );
}
