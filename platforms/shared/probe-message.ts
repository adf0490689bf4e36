// For hosts: no Node or DOM API.
import { toJson } from '../../harness/probe/json.ts';
import type { ProbeMessage } from '../../harness/contract/run.ts';
import { OUT_OF_MEMORY, showsOutOfMemory } from './out-of-memory.ts';

/** The JSON that a host sends. An allocation that the engine refused is named for what it is. */
export function encodeMessage(message: ProbeMessage): string {
  if (message.type !== 'failed' || message.failure.kind !== 'crash') return toJson(message);
  const said = message.failure.message;
  if (!showsOutOfMemory(said) || said.includes(OUT_OF_MEMORY)) return toJson(message);
  return toJson({
    ...message,
    failure: { ...message.failure, message: `${said}, so it ${OUT_OF_MEMORY}` },
  });
}
