import type { Layout, NativeTargetName, VariationName } from './scene.ts';

/** A scene's keys, checked, as plain data. */
export interface SceneDefinition {
  steps: number[];
  layout: Layout;
  replay?: string;
  variations: VariationName[];
  holes: string[];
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
  targets: Partial<Record<NativeTargetName, TargetDefinition>>;
}

export interface TargetDefinition {
  build: string[][];
  run: [program: string, ...args: string[]];
}

export function lastStepOf({ steps }: SceneDefinition): number {
  return steps.at(-1) ?? 0;
}
