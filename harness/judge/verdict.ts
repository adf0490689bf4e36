import type { SceneEvidence } from './evidence.ts';

/** In order: a scene's verdict is the first that applies. */
export const EXIT_CODES = {
  flaky: 1,
  fragile: 1,
  diverged: 1,
  changed: 1,
  unverified: 3,
  unbaselined: 3,
  agreed: 0,
  match: 0,
} as const;

export type Verdict = keyof typeof EXIT_CODES;
export type Problem = Exclude<Verdict, 'agreed' | 'match'>;
/** 2: a scene cannot be used, and the others were checked. */
export type ExitCode = 0 | 1 | 2 | 3;

export const VERDICTS = Object.keys(EXIT_CODES) as Verdict[];

export interface Divergence {
  /** The first step that differs. Against a baseline, or `isBetweenStamps`, it is the first stamp that differs. */
  step: number;
  /** There: the last stamp that agrees. The first difference lies after it. */
  after?: number;
  /** The program prints its own stamps, and no step between them was seen. */
  isBetweenStamps?: true;
  /** The two runs compared, as indexes into the scene's `runs`. */
  runs?: [number, number];
}

export interface Finding {
  verdict: Problem;
  message: string;
  details: string[];
  divergence?: Divergence;
  /** The command to run next, or in words what to do if no other command would help. */
  next: string;
}

/** Runs with one and the same result. */
export interface Agreement {
  /** Indexes into the scene's `runs`. */
  runs: number[];
  /** Such as `node ×2, chromium`. */
  label: string;
  matchesBaseline?: boolean;
}

export interface SceneReport extends SceneEvidence {
  verdict: Verdict;
  /** Every failing verdict that applies. */
  problems: Problem[];
  findings: Finding[];
  /** That of the first finding that has one. */
  divergence?: Divergence;
  agreement: Agreement[];
  /** What a reader should know, and that changes no verdict. */
  notices: string[];
}

export function countWithExitCode(scenes: readonly SceneReport[], code: ExitCode): number {
  return scenes.filter(({ verdict }) => EXIT_CODES[verdict] === code).length;
}

/** Sorts the worst first. */
export function byVerdict(a: { verdict: Verdict }, b: { verdict: Verdict }): number {
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);
}

/**
 * A scene that cannot be used outweighs a difference, and that outweighs a check that was not made.
 */
export function worstExitCode(codes: readonly ExitCode[]): ExitCode {
  return ([2, 1, 3] as const).find((code) => codes.includes(code)) ?? 0;
}
