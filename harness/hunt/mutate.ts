import type { SeededRandom } from '../probe/random.ts';

const MOST_MUTATIONS = 8;

interface Span {
  /** Its inputs. */
  own: string[];
  /** As many from elsewhere in the recording. */
  other: string[];
}

/** Each gives what takes a span's place. None makes up a value, since the game might refuse it. */
const MUTATIONS: ((span: Span, random: SeededRandom) => string[])[] = [
  () => [],
  ({ own, other }) => [...other, ...own],
  ({ other }) => other,
  ({ own, other: [held = ''] }) => own.map(() => held),
  ({ own }, random) => random.shuffled(own),
  mixField,
  mixField,
];

/** A game that is like the recorded one, and as long. */
export function mutateReplay(replay: readonly string[], random: SeededRandom): string[] {
  const { length } = replay;
  let lines = [...replay];
  for (let left = random.between(1, MOST_MUTATIONS); left > 0; left--) {
    // A tap is as likely as a long hold.
    const size = random.between(
      1,
      Math.ceil(length / 2 ** random.between(1, Math.ceil(Math.log2(length + 1)))),
    );
    const start = random.between(0, length - size);
    const from = random.between(0, length - size);
    const span = { own: lines.slice(start, start + size), other: replay.slice(from, from + size) };
    const mutated = MUTATIONS[random.between(0, MUTATIONS.length - 1)]?.(span, random) ?? [];
    // The recording starts again where a cut has left the game short.
    lines = lines
      .slice(0, start)
      .concat(mutated, lines.slice(start + size), replay.slice(0, size))
      .slice(0, length);
  }
  return lines;
}

/** Gives one field the value that it has elsewhere, or the opposite: keys that were never held together. */
function mixField({ own, other: [donorLine = 'null'] }: Span, random: SeededRandom): string[] {
  const path: string[] = [];
  const donor: unknown = JSON.parse(donorLine);
  for (let value = donor; keysOf(value).length > 0;) {
    const keys = keysOf(value);
    const key = keys[random.between(0, keys.length - 1)] ?? '';
    path.push(key);
    value = memberOf(value, key);
  }
  return own.map((line) => JSON.stringify(withField(JSON.parse(line), donor, path)));
}

function withField(value: unknown, donor: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return typeof donor === 'boolean' ? !donor : donor;
  // Inputs with other keys are other kinds of command, whose fields do not mix.
  if (keysOf(value).join() !== keysOf(donor).join()) return value;
  const member = withField(memberOf(value, key), memberOf(donor, key), rest);
  if (Array.isArray(value) !== Array.isArray(donor)) return value;
  return Array.isArray(value)
    ? value.with(Number(key), member)
    : { ...(value as object), [key]: member };
}

function keysOf(value: unknown): string[] {
  return typeof value === 'object' && value !== null ? Object.keys(value) : [];
}

function memberOf(value: unknown, key: string): unknown {
  return (value as Record<string, unknown>)[key];
}
