import * as z from 'zod/mini';
import { UsageError } from '../../../harness/contract/errors.ts';
import { parseSettings } from '../settings.ts';

/** `schemes` are those that the browser's endpoint can have. */
export function parseBrowserSettings(
  name: string,
  settings: Record<string, unknown>,
  schemes: string[],
): { path?: string; endpoint?: string } {
  const { path, endpoint } = parseSettings(
    name,
    { path: z.optional(z.string()), endpoint: z.optional(z.string()) },
    settings,
  );
  if (endpoint === undefined) return { path };
  const entry = `The config's platformSettings.${name}`;
  if (path !== undefined)
    throw new UsageError(
      `${entry} has both "path" and "endpoint". Keep one, and give the other an entry of its own.`,
    );
  if (!URL.canParse(endpoint) || !schemes.includes(new URL(endpoint).protocol.slice(0, -1))) {
    const shown = JSON.stringify(endpoint.replace(/\?.*|(?<=\/\/)[^/]*@/g, ''));
    throw new UsageError(
      `${entry} has the endpoint ${shown}. Give it an address that starts with ${schemes.join(':// or ')}://.`,
    );
  }
  return { endpoint: new URL(endpoint).href };
}
