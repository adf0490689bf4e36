import { DUMP_LIMITS } from '../../contract/limits.ts';
import { show } from '../../system/words.ts';

export interface MonitorOptions {
  /** What the game was created from. A replay of the dump gives it to the scene's `create()`. */
  seed?: number | string;
  /** How many of the last states stay. The default is 120. */
  keep?: number;
  /** Paths of the state that are decoration, as in a scene. */
  ignore?: readonly string[];
  /** Text that `diff` shows beside the dump, such as the game's version and the player's browser. */
  about?: string;
}

/** With these, the dump's first line stays within its limit. */
const LONGEST_TEXT = 1000;
const LONGEST_PATTERNS = 8000;

const isText = (value: unknown): boolean =>
  typeof value === 'string' && value.length <= LONGEST_TEXT;

const RULES: Record<string, [isGood: (value: unknown) => boolean, wanted: string]> = {
  seed: [
    (value) => isText(value) || (Number.isFinite(value) && !Object.is(value, -0)),
    `a finite number other than -0, or up to ${LONGEST_TEXT} characters of text`,
  ],
  keep: [
    (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= DUMP_LIMITS.states,
    `a whole number from 0 to ${DUMP_LIMITS.states}`,
  ],
  ignore: [
    (value) =>
      Array.isArray(value) && value.every(isText) && value.join().length <= LONGEST_PATTERNS,
    `an array of patterns, with up to ${LONGEST_PATTERNS} characters in all`,
  ],
  about: [isText, `up to ${LONGEST_TEXT} characters of text`],
};

/** A wrong option must fail as the game starts, and not when its dump is needed. */
export function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null)
    throw new TypeError(`createMonitor() got ${show(options)}. Write createMonitor({ seed }).`);
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(RULES, name) ? RULES[name] : undefined;
    if (!rule)
      throw new TypeError(
        `createMonitor() has no option ${show(name)}. It has ${Object.keys(RULES).join(', ')}.`,
      );
    if (value !== undefined && !rule[0](value))
      throw new TypeError(`createMonitor(): ${name} is ${show(value)}. Make it ${rule[1]}.`);
  }
}
