// The `stamps` expression of a native scene, and what it makes of a program's text.
import { LIMITS } from '../../contract/limits.ts';
import { messageOf } from '../../system/errors.ts';
import { suggest } from '../../system/spelling.ts';
import { formatCount, quote, show } from '../../system/words.ts';
import { DefinitionError, EarlyExit } from '../errors.ts';

const GROUPS = ['step', 'digest', 'entities'];
const EXAMPLE = String.raw`'step=(?<step>\\d+) hash=(?<digest>[0-9a-f]+)'`;
const SHOWN_LENGTH = 200;

export interface PrintedStamp {
  step: number;
  digest: string;
  entities: number;
}

/** Checks `native.stamps`. */
export function readStampPattern(source: unknown): string {
  if (typeof source !== 'string')
    throw new DefinitionError(
      `native.stamps is ${show(source)}. Give a regular expression as text, such as ${EXAMPLE}.`,
    );
  const groups = listGroups(source);
  const unknown = groups.find((name) => !GROUPS.includes(name));
  if (unknown !== undefined)
    throw new DefinitionError(
      `native.stamps has the unknown group ${show(unknown)}. ${suggest(unknown, GROUPS)}`,
    );
  const missing = ['step', 'digest'].find((name) => !groups.includes(name));
  if (missing !== undefined)
    throw new DefinitionError(
      `native.stamps has no group named ${missing}. Add one, as in ${EXAMPLE}.`,
    );
  return source;
}

/** Throws if the text that matched is no sound stamp. */
export function parseStamp(match: RegExpExecArray): PrintedStamp {
  const { index, input, groups = {} } = match;
  const [step = '', digest = '', entities = '0'] = GROUPS.map((name) => groups[name]?.trim());
  const refuse = (fault: string): never => refuseStamp(input.slice(index), fault);
  if (!/^\d+$/.test(step) || Number(step) > LIMITS.lastStep)
    refuse(`its step is no whole number up to ${formatCount(LIMITS.lastStep)}`);
  if (!/^\d{0,15}$/.test(entities)) refuse('its count of entities is no whole number');
  if (digest === '') refuse('its digest is empty');
  if (digest.length > LIMITS.printedDigestLength)
    refuse(`its digest has more than ${LIMITS.printedDigestLength} characters`);
  // Bytes that differ would be decoded alike.
  if (digest.includes('\ufffd')) refuse('its digest is not UTF-8');
  // With [0-9a-f]+ on 1A2B, runs would agree on the 1 alone.
  const next = input.charAt(index + match[0].length);
  if (match[0].endsWith(digest) && /[a-z\d]/i.test(next))
    refuse(`its digest goes on after ${show(digest)}`);
  return { step: Number(step), digest, entities: Number(entities) };
}

/**
 * Gives a check for a line without a stamp. It throws if the line starts as a stamp does and has no
 * digest, as `step=30 hash=???`. A start without a word in it would match ordinary output too.
 */
export function createDamageCheck(source: string): (line: string) => void {
  const [throughDigest = '', start = ''] = /^(.*)\(\?<digest>[^()]*\)/s.exec(source) ?? [];
  const hasWord = /[a-z]{2}/i.test(start.replace(/\\.|\[[^\]]*\]|\(\?<\w+>/g, ' '));
  const [opening, whole] = [start, throughDigest].map(tryToCompile);
  if (!hasWord || !start.includes('(?<step>') || !opening || !whole) return () => undefined;
  return (line) => {
    const at = line.search(opening);
    if (at !== -1 && !whole.test(line)) refuseStamp(line.slice(at), 'its digest does not match');
  };
}

export function refuseStamp(text: string, fault: string): never {
  throw new EarlyExit(
    `printed ${quote(text.slice(0, SHOWN_LENGTH))}, which cannot be read as a stamp: ${fault}. Make native.stamps fit what it prints.`,
  );
}

function listGroups(source: string): string[] {
  try {
    // The empty alternative always matches, and a match lists every group.
    return Object.keys(new RegExp(`${new RegExp(source).source}|`).exec('')?.groups ?? {});
  } catch (error) {
    throw new DefinitionError(
      `native.stamps cannot be compiled: ${messageOf(error)}. Write it for JavaScript, as in ${EXAMPLE}.`,
    );
  }
}

function tryToCompile(source: string): RegExp | undefined {
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}
