import type { DumpComparison } from '../explain/dumps/compare.ts';
import { firstKeptStep } from '../explain/dumps/kept-states.ts';
import type { DumpReplay } from '../explain/dumps/replay.ts';
import type { Pair } from '../explain/explanation.ts';
import type { ExitCode } from '../judge/verdict.ts';
import type { Dump } from '../project/dump.ts';
import { shorten } from '../system/words.ts';
import type { ExplainReport, Header } from './report.ts';

export interface DiffReport extends Header<'diff'>, DumpComparison {
  exitCode: ExitCode;
  dumps: Pair<DumpSummary>;
  /** With a scene: each dump on each platform, the desktop first. */
  replays?: DumpReplay[];
  /** What `explain` makes of the game, if there was something to explain. */
  explanation?: ExplainReport;
  /** The command to run next, or in words what to do. Absent with exit code 0. */
  next?: string;
}

export interface DumpSummary extends Pick<Dump, 'file' | 'seed' | 'about'> {
  steps: number;
  /** The first step whose state it keeps. Absent if it keeps none. */
  keptFromStep?: number;
}

export function summarizeDump(dump: Dump): DumpSummary {
  const { file, seed, about, checksums, states } = dump;
  return {
    file,
    seed: typeof seed === 'string' ? shorten(seed) : seed,
    about: about && shorten(about),
    steps: checksums.length,
    keptFromStep: states.length > 0 ? firstKeptStep(dump) : undefined,
  };
}
