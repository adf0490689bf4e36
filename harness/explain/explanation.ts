import type { Divergence } from '../judge/verdict.ts';
import type { EntityId, VariationName } from '../contract/scene.ts';

/** One thing for each of the two sides that were compared. */
export type Pair<Item> = [Item, Item];

export function mapPair<Item, Result>(
  [a, b]: Pair<Item>,
  change: (item: Item, side: 0 | 1) => Result,
): Pair<Result> {
  return [change(a, 0), change(b, 1)];
}

/** What `explain` makes of a scene's `divergence`. */
export interface Explanation extends Divergence, Partial<StateDifference> {
  /** Such as `node` and `chromium`. */
  sides: Pair<string>;
  cause: Cause;
  origin?: Origin;
  /** What tracing saw differ first, if it could confirm nothing. It may be harmless. */
  unconfirmed?: Origin;
  wasm?: WasmDifference;
  cure?: Cure;
  /** Absent if the runs that measure it did not show the same difference. */
  drift?: Drift;
}

/** How two states of one step differ. */
export interface StateDifference extends Partial<PathDifference> {
  /**
   * `entities`: some exist on one side only. `order`: the same ones are reported in another order.
   */
  difference: 'state' | 'value' | 'reading' | 'entities' | 'order';
  /** The first entity that differs. Absent for a reading and for `state`. */
  entity?: EntityId;
  /** The entity's field, or the reading's name. */
  field?: string;
  /** In hex. */
  bits?: Pair<string>;
  /** How many representable values apart the two are. It is 0 for -0 against +0. */
  ulps?: number;
  signedZero?: true;
  /**
   * Entities have swapped their values, and the ids are 0, 1, 2 and so on. If those are only
   * positions, it may be the entities that moved.
   */
  idsArePositions?: true;
  entityCounts: Pair<number>;
  differingEntities: number;
  /** The first few entities that only this side has. */
  onlyOn?: Pair<EntityId[]>;
  /** The first few skipped entities that only this side had, at this step or the one before. */
  skippedOnlyOn?: Pair<EntityId[]>;
}

/** Where two results of `state()` differ. */
export interface PathDifference {
  /** Such as `players[2].hand[0].suit`. */
  path: string;
  values: Pair<string>;
  /** A Map or Set holds the same keys in another order. */
  isReordered?: true;
  /** The way to `path`, and what lies beside it. */
  tree: TreeLine[];
}

export interface TreeLine {
  depth: number;
  label: string;
  values: Pair<string>;
  /** This is the line of `path`. */
  isFirst?: true;
}

/** The value of an expression that only the other side evaluated. */
export const NOT_RUN = 'not run';

/** An expression in the sources, and its value on each side. */
export interface Evaluation {
  /** `file:line`. */
  site: string;
  expression: string;
  /** Loading and `create()` are step 0. */
  step: number;
  values: Pair<string>;
}

/** The earliest expression whose value differs, and on which the difference depends. */
export interface Origin extends Evaluation {
  /** Both sides meet the same values here, in another order. */
  isReordered?: true;
  /** The places that led to `site`, innermost first. */
  callers: string[];
  /** Absent if the file cannot be read. */
  frame?: CodeFrame;
  /** If the origin is a write, or a call or loop that takes another path: where the sim then read another value. */
  read?: Evaluation;
  evidence?: string;
}

/** The first thing that differs where JavaScript and WASM meet. It is seen, and not confirmed. */
export interface WasmDifference {
  kind: 'import' | 'export' | 'memory';
  /** The import or export. For `memory`, the one after which it differs, if there is one. */
  name?: string;
  step: number;
  /** A call's arguments and result, or the range's first bytes in hex. */
  values: Pair<string>;
  /** From its first byte up to the one after its last. */
  range?: [number, number];
  /** Where JavaScript made the call. */
  site?: string;
}

export interface CodeFrame {
  firstLine: number;
  lines: string[];
  /** What to underline. `column` counts from 0, in the line as it is given here. */
  mark: { line: number; column: number; length: number };
}

export interface Cause {
  kind:
    | 'math'
    | 'random'
    | 'clock'
    | 'locale'
    | 'sort'
    | 'order'
    | 'fma'
    | 'libm'
    | 'address'
    | 'uninitialised'
    | 'threads'
    | 'compiler'
    | 'change'
    | 'dependency'
    | 'bundle'
    | 'race'
    | VariationName
    | 'unknown';
  /** Such as `Math.cos` or `render()`. */
  name?: string;
  /** Such as `matter-js/build/matter.js:941`. */
  site?: string;
  /** The places that led to `site`, innermost first. */
  callers?: string[];
  /** The step at which the cause acted. */
  step?: number;
  /** Such as `Math.cos(0.04375053439653548)`. */
  call?: string;
  /** The hook through which a variation reached the sim. */
  hook?: string;
  /** For `restore` and `alias`: what the snapshot lost or altered. */
  field?: string;
  /** The value of `field` without the snapshot, and after it. */
  values?: Pair<string>;
  /** It is only the order of the field's values that changed. */
  isReordered?: true;
  /** For `change`: the part of the diff that makes the difference. */
  hunk?: Hunk;
  /** For `dependency`: the package `name` has these versions on the two sides. */
  versions?: Pair<string>;
  /** True only if changing this one thing made the difference appear or vanish. */
  proven: boolean;
  /** The cause in a few words, for people. */
  summary: string;
  /** The experiment that proved it. */
  evidence?: string;
  /** What an experiment that is seen to have taken effect showed is not the cause. */
  ruledOut: string[];
  /** Suspects that no such experiment reached. */
  notTested: string[];
}

export interface Hunk {
  /** From the project's root. */
  file: string;
  /** Such as `@@ -12,3 +12,3 @@`. */
  header: string;
  /** Each starts with a space, `-` or `+`. */
  lines: string[];
}

export interface Cure {
  /** Whether it was run, and if so whether it was enough. */
  outcome: 'works' | 'not enough' | 'not tried';
  summary: string;
}

/** How the two sides move apart, for pictures. */
export interface Drift {
  /**
   * At up to 100 steps: the greatest distance between an entity's two positions, in the scene's
   * units.
   */
  distances: { step: number; distance: number }[];
  /** Both worlds at the last sampled step, cut to the first few thousand entities. */
  worlds: { step: number; entities: Pair<{ id: EntityId; x: number; y: number; z: number }[]> };
}

export function isExplained(divergence: Divergence | undefined): divergence is Explanation {
  return divergence !== undefined && 'cause' in divergence;
}
