import type { Layout, NativeBuildName, PipelineOutline, VariationName } from './scene.ts';

/** A scene's keys, checked, as plain data. */
export interface SceneDefinition {
  steps: number[];
  layout: Layout;
  replay?: string;
  /** The seed that goes with the replay, if it is a whole number. */
  replaySeed?: number;
  /** Absent for a number. */
  seedType?: 'bigint' | 'string';
  /** It has an `inputs` generator. */
  makesInputs?: true;
  variations: VariationName[];
  holes: string[];
  pipeline?: PipelineOutline;
  /** Absent for the usual one. */
  desktop?: 'chromium';
  time?: 'virtual';
  ignore?: string[];
  native?: NativeDefinition;
}

export interface NativeDefinition {
  sources: string[];
  /** In decimal. */
  seed: string;
  targets: Partial<Record<NativeBuildName, TargetDefinition>>;
  variations?: Record<string, ProgramOptions>;
  stamps?: string;
}

export interface TargetDefinition {
  /** Empty for a program that exists. */
  build: string[][];
  run: [program: string, ...args: string[]];
  env: Record<string, string>;
}

/** What a program is started with. */
export interface ProgramOptions {
  args: string[];
  env: Record<string, string>;
}

/** Keeps the stamps before `lastStep`, and ends with one there. */
export function endingAt(
  definition: SceneDefinition,
  lastStep: number | undefined,
): SceneDefinition {
  if (lastStep === undefined) return definition;
  return {
    ...definition,
    steps: [...definition.steps.filter((step) => step < lastStep), lastStep],
  };
}

export function lastStepOf({ steps }: SceneDefinition): number {
  return steps.at(-1) ?? 0;
}
