import * as z from 'zod/mini';
import { parseWith } from '../../harness/system/json-file.ts';

/** Checks a platform's entry in the config's `platformSettings`. */
export function parseSettings<Shape extends z.core.$ZodShape>(
  name: string,
  shape: Shape,
  settings: Record<string, unknown>,
): z.infer<z.ZodMiniObject<Shape, z.core.$strict>> {
  return parseWith(z.strictObject(shape), settings, `The config's platformSettings.${name}`);
}
