// The patterns of `ignore`, matched one step at a time as the state is walked.
import { show } from '../../system/words.ts';
import { StateError } from './format.ts';

const ANY = Symbol('*');
const ANY_DEPTH = Symbol('**');

type Segment = string | typeof ANY | typeof ANY_DEPTH;

/** The part of a pattern that has not matched yet. */
interface Rest {
  pattern: string;
  segments: readonly Segment[];
}

/** A place in the state, as far as the patterns can tell places apart. */
export class Scope {
  readonly isIgnored: boolean;
  /** Whether the items of an array may differ in scope. */
  readonly namesIndexes: boolean;
  private readonly rests: readonly Rest[];
  private readonly patterns: IgnorePatterns;
  private readonly named = new Map<string, Scope | undefined>();
  private unnamed: Scope | undefined;

  constructor(rests: readonly Rest[], patterns: IgnorePatterns) {
    this.rests = rests;
    this.patterns = patterns;
    this.isIgnored = rests.some(({ segments }) => segments.length === 0);
    const names = rests.map(({ segments }) => segments[0]).filter((s) => typeof s === 'string');
    for (const name of names) this.named.set(name, undefined);
    this.namesIndexes = names.some((name) => /^\d+$/.test(name));
  }

  /** Ask only for what exists, since asking counts as a match. */
  child(name: string): Scope {
    if (!this.named.has(name)) return (this.unnamed ??= this.advance(undefined));
    const scope = this.named.get(name) ?? this.advance(name);
    this.named.set(name, scope);
    return scope;
  }

  item(index: number): Scope {
    if (this.namesIndexes) return this.child(String(index));
    return (this.unnamed ??= this.advance(undefined));
  }

  private advance(name: string | undefined): Scope {
    const rests = this.rests.flatMap(({ pattern, segments }) => {
      const [first, ...others] = segments;
      if (first === undefined) return [];
      if (first === ANY_DEPTH) return { pattern, segments };
      return first === ANY || first === name ? { pattern, segments: others } : [];
    });
    return this.patterns.scopeOf(rests);
  }
}

export class IgnorePatterns {
  readonly root: Scope;
  /** The patterns that have matched nothing so far. */
  readonly unmatched: Set<string>;
  private readonly scopes = new Map<string, Scope>();

  constructor(patterns: readonly string[]) {
    this.unmatched = new Set(patterns);
    this.root = this.scopeOf(patterns.map((pattern) => ({ pattern, segments: parse(pattern) })));
  }

  /** Equal scopes are one object, so that their number does not grow with the state. */
  scopeOf(rests: readonly Rest[]): Scope {
    const byKey = new Map(
      rests
        .flatMap(withEmptyDepth)
        .map((rest) => [`${rest.segments.length} ${rest.pattern}`, rest]),
    );
    const key = [...byKey.keys()].sort().join('\n');
    const scope = this.scopes.get(key) ?? new Scope([...byKey.values()], this);
    this.scopes.set(key, scope);
    for (const { pattern, segments } of byKey.values())
      if (segments.length === 0) this.unmatched.delete(pattern);
    return scope;
  }
}

/** `**` may stand for no step at all. */
function withEmptyDepth(rest: Rest): Rest[] {
  const [first, ...segments] = rest.segments;
  return first === ANY_DEPTH ? [rest, ...withEmptyDepth({ ...rest, segments })] : [rest];
}

const LITERAL = String.raw`"(?:[^"\\]|\\.)*"|'[^'\\]*'|[\w.+-]+|\*`;
const NAME = String.raw`[\p{ID_Continue}$]+(?:\(\))?|\*\*?`;
/** The last two are the end of a spread, which is no step. */
const SEGMENT = String.raw`\.get\((${LITERAL})\)|\[(${LITERAL})\]|\.(?!values\(\))(${NAME})|\.values\(\)\]|\]`;

function parse(pattern: string): Segment[] {
  const path = pattern.replace(/^(\[\.\.\.)*(state\(\))?/, '');
  const text = /^[.[\]]/.test(path) ? path : `.${path}`;
  const matches = [...text.matchAll(new RegExp(SEGMENT, 'guy'))];
  const words = matches.flatMap(([, key, index, name]) => key ?? index ?? name ?? []);
  try {
    const isWhole = matches.map(([match]) => match).join('') === text;
    if (isWhole && words.some((word) => word !== '**')) return words.map(toSegment);
  } catch {
    // A string with a bad escape.
  }
  throw new StateError(
    `ignore has ${show(pattern)}, which is no path. Write it as in code, with * for one whole step and ** for any number: units[*].sprite, **.mesh`,
  );
}

function toSegment(word: string): Segment {
  if (word === '*') return ANY;
  if (word === '**') return ANY_DEPTH;
  if (word.startsWith('"')) return JSON.parse(word) as string;
  return word.startsWith("'") ? word.slice(1, -1) : word.replace(/^(-?\d+)n$/, '$1');
}
