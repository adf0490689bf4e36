import type { Once } from '../contract/platform.ts';

export function createOnce(): Once {
  const results = new Map<string, unknown>();
  return <Result>(key: string, work: () => Result): Result => {
    if (!results.has(key)) results.set(key, work());
    return results.get(key) as Result;
  };
}
