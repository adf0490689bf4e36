import { UsageError } from '../../contract/errors.ts';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export const MOST_SHARDS = 1000;

export const WHOLE: Shard = { index: 1, count: 1 };

export function parseShard(text: unknown): Shard {
  const [, index = 0, count = 0] = (
    typeof text === 'string' ? (/^(\d+)\/(\d+)$/.exec(text) ?? []) : []
  ).map(Number);
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new UsageError(
    `--shard is ${JSON.stringify(text)}. Give it as i/n, such as 1/4, with i from 1 to n and n up to ${MOST_SHARDS}.`,
  );
}

export function formatShard({ index, count }: Shard): string {
  return `${index}/${count}`;
}

/** Deals the scenes out in order of name, so that every machine splits them alike. */
export function takeShard<Scene extends { name: string }>(
  scenes: readonly Scene[],
  { index, count }: Shard,
): Scene[] {
  return sortByName(scenes).filter((_, position) => position % count === index - 1);
}

export function sortByName<Scene extends { name: string }>(scenes: readonly Scene[]): Scene[] {
  return scenes.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}
