import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../../harness/contract/errors.ts';
import type { NativePrefix } from './prefix.ts';

const text = z.string().check(z.minLength(1));
const words = z.pipe(z.array(text).check(z.minLength(1)), z.tuple([text], text));

export const PREFIX_SETTINGS = { prefix: z.optional(words), emulated: z.optional(text) };

/** A script in the prefix is named from the project's root, and programs start in their scene's folder. */
export function readPrefix(
  name: string,
  { prefix, emulated }: z.infer<z.ZodMiniObject<typeof PREFIX_SETTINGS>>,
  projectRoot: string,
): NativePrefix | undefined {
  if (!prefix) {
    if (!emulated) return undefined;
    throw new UsageError(
      `The config's platformSettings.${name} has "emulated", which describes a "prefix". Add one, or remove it.`,
    );
  }
  const [tool, ...args] = prefix;
  const file = /[\\/]/.test(tool) ? resolve(projectRoot, tool) : tool;
  return { name, prefix: [file, ...args], emulated, projectRoot };
}
