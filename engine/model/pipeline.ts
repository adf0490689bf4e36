import type { PipelineOutline } from 'samesim';
import { Restored, Saved } from './command.ts';
import { problemsOf } from './contracts.ts';
import type { SignalType } from './signal.ts';
import type { EngineStage, Entry, Part, Slot, Stage } from './stage.ts';

export interface Pipeline {
  readonly stages: readonly (Stage | EngineStage)[];
  /** Flattened depth first. */
  readonly entries: readonly Entry[];
}

const NAMED_SLOTS: readonly Slot[] = ['startup', 'render', 'ui', 'audio'];

/** Throws, naming every behaviour at fault, unless each signal is consumed and each slot's contract is kept. */
export function pipeline(stages: readonly (Stage | EngineStage)[]): Pipeline {
  const entries = stages.flatMap((part) => flatten(part, []));
  const problems = problemsOf(entries);
  if (problems.length > 0)
    throw new Error(
      `The pipeline cannot be built:\n${problems.map((problem) => `- ${problem}`).join('\n')}`,
    );
  return { stages, entries };
}

/** The flattened order, and who emits and consumes each signal. */
export function outline({ entries }: Pipeline): PipelineOutline {
  const signals = [...new Set(entries.flatMap(({ emits, consumes }) => [...emits, ...consumes]))];
  const pathsThat = (role: 'emits' | 'consumes', signal: SignalType): string[] =>
    entries.filter((entry) => entry[role].includes(signal)).map(({ path }) => path);
  return {
    order: entries.map(({ path }) => path),
    signals: signals.map((signal) => ({
      name: signal.name,
      nextStep: signal.nextStep,
      emitters: pathsThat('emits', signal),
      consumers: pathsThat('consumes', signal),
    })),
  };
}

function flatten(part: Part, around: readonly string[]): Entry[] {
  const names = [...around, part.name];
  if (part.type === 'stage') return part.parts.flatMap((inner) => flatten(inner, names));
  const place = {
    path: names.join('/'),
    slot: NAMED_SLOTS.find((slot) => around.includes(slot)) ?? 'update',
    part,
  };
  if (part.type === 'engine') return [{ ...place, consumes: part.consumes, emits: part.emits }];
  const results = [
    ...(part.writes.includes('save') ? [Saved] : []),
    ...(part.writes.includes('restore') ? [Restored] : []),
  ];
  return [
    {
      ...place,
      consumes: Object.values(part.reads).flatMap(({ signal }) => signal ?? []),
      emits: [...part.emits, ...results],
    },
  ];
}
