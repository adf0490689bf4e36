import * as z from 'zod/mini';
import type { ExitCode } from '../judge/verdict.ts';
import type { Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';

export interface Tool<Shape extends z.core.$ZodShape = z.core.$ZodShape> {
  name: string;
  description: string;
  input: Shape;
  /** It writes only caches, the index and reports. */
  isReadOnly: boolean;
  run(input: z.infer<z.ZodMiniObject<Shape>>, call: Call): Promise<Answer>;
}

/** What every function of the API takes. `cwd` is the project's root. */
export type Call = Pick<Options, 'config'> & Controls & { cwd: string; signal: AbortSignal };

/** Without an exit code, it is 0. */
export type Answer = object & { exitCode?: ExitCode };

/** Types `run` by the tool's input. */
export function defineTool<Shape extends z.core.$ZodShape>(tool: Tool<Shape>): Tool {
  return tool;
}

export function required<Type extends z.ZodMiniType>(type: Type, description: string): Type {
  return type.check(z.describe(description));
}

export function optional<Type extends z.ZodMiniType>(
  type: Type,
  description: string,
): z.ZodMiniOptional<Type> {
  return required(z.optional(type), description);
}
