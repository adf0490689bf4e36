import { quoteForUser } from '../system/command.ts';
import { unique } from '../system/lists.ts';
import type { Settings } from './evidence.ts';
import { platformOf } from './runs.ts';

export type Flags = Record<string, string | number | true | undefined>;

const TAKE_SUBSTITUTES = ['verify', 'sanity', 'explain'];

/**
 * A command line that a report can suggest, safe to paste into a shell whatever the scene is
 * called.
 */
export function formatCommand(
  command: string,
  scenes: readonly string[],
  flags: Flags,
  { config, sceneSeed, replay }: Pick<Settings, 'config' | 'sceneSeed' | 'replay'>,
): string {
  const substitutes = TAKE_SUBSTITUTES.includes(command) && { 'scene-seed': sceneSeed, replay };
  const flagWords = Object.entries<Flags[string]>({ config, ...substitutes, ...flags }).flatMap(
    ([flag, value]) => {
      if (value === undefined) return [];
      return value === true ? [`--${flag}`] : [`--${flag}`, quoteForUser(String(value))];
    },
  );
  const names = scenes.map(quoteForUser);
  const words = scenes.some((name) => name.startsWith('-'))
    ? [...flagWords, quoteForUser('--'), ...names]
    : [...names, ...flagWords];
  return ['npx samesim', command, ...words].join(' ');
}

/** The `--platform` value for these platforms, without the machines that `NAME@OS-ARCH` adds. */
export function platformList(platforms: readonly string[]): string {
  return unique(platforms.map(platformOf)).join(',');
}
