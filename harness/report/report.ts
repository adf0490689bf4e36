import { UsageError } from '../contract/errors.ts';
import type { ExplainedScene } from '../explain/explain-scene.ts';
import type { Movement } from '../explain/movement/movement.ts';
import type { BisectedScene } from '../hunt/bisect/bisect-scene.ts';
import type { Settings } from '../judge/evidence.ts';
import { exitCodeOf } from '../judge/judge.ts';
import type { MergedFrom, Origin, Scope } from '../judge/merge/origin.ts';
import type { ExitCode, Finding, SceneReport } from '../judge/verdict.ts';
import { version } from '../system/installation.ts';

export const REPORT_FORMAT = 1;

export const MEND_FIRST = 'mend the cause above, then run this command again';

/** How the JSON of every command that compares begins. */
export interface Header<Command> {
  format: number;
  command: Command;
  /** The version that made it. */
  samesim: string;
}

export interface Report extends Header<
  'verify' | 'sanity' | 'rebaseline' | 'explain' | 'merge' | 'bisect'
> {
  startedAt: string;
  durationMs: number;
  exitCode: ExitCode;
  settings: Settings;
  /** From `verify`, `sanity` and `merge`. */
  scope?: Scope;
  /** From `verify`. */
  origin?: Origin;
  /** From `merge`. */
  merged?: MergedFrom;
  scenes: SceneReport[];
  /** Baselines whose scene is gone. */
  orphanBaselines: string[];
  /** With exit code 2: why some of the scenes cannot be used. */
  error?: string;
  /** Why the report's files could not be written, if they could not. */
  writeError?: string;
}

export interface ExplainReport extends Report {
  scenes: [ExplainedScene];
}

export interface BisectReport extends Report {
  scenes: [BisectedScene];
}

export interface RebaselineReport extends Report {
  baselines: BaselineUpdate[];
  pruned: string[];
  /** Nothing was written. The rest says what would have been. */
  isDryRun?: true;
}

export interface BaselineUpdate {
  scene: string;
  /** `confirmed`: the result is the same, and other platforms now stand behind it. */
  outcome: 'new' | 'changed' | 'confirmed' | 'unchanged' | 'refused';
  /** What moved, or why it was refused. */
  details: string[];
  /** For `changed`. */
  movement?: Movement;
}

/** One check of `watch`. */
export interface Round {
  /** The files whose edits led to it, from the project's root. */
  changed: string[];
  /** The scenes that it ran. The others keep their results. */
  ran: string[];
  /** Of every watched scene. Absent if the check could not be made at all. */
  report?: Report;
  /** What the command would have exited with 2 for. */
  error?: string;
}

type ReportParts = Pick<
  Report,
  'command' | 'settings' | 'scope' | 'origin' | 'merged' | 'scenes' | 'orphanBaselines'
> & {
  startedAt: Date;
  /** The call named its scenes. */
  isNamed?: boolean;
};

export function createHeader<Command extends string>(command: Command): Header<Command> {
  return { format: REPORT_FORMAT, command, samesim: version };
}

export function createReport({
  command,
  startedAt,
  settings,
  scope,
  origin,
  merged,
  scenes,
  orphanBaselines,
  isNamed,
}: ReportParts): Report {
  // More shards than scenes is no fault. `merge` still demands every scene.
  const isSpareShard =
    origin?.shard !== undefined && scenes.length === 0 && orphanBaselines.length === 0;
  return {
    ...createHeader(command),
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    exitCode: isSpareShard ? 0 : exitCodeOf(scenes, orphanBaselines),
    settings,
    scope,
    origin,
    merged,
    orphanBaselines,
    error: scenes.flatMap(({ unusable }) => unusable ?? []).join(' ') || undefined,
    scenes: scenes.map((scene) =>
      isNamed && scenes.length === 1 ? withoutRepeats(scene, command) : scene,
    ),
  };
}

/**
 * For the one scene that was named and is not verified, the same command again would only fail
 * again.
 */
function withoutRepeats(scene: SceneReport, command: Report['command']): SceneReport {
  const isRepeat = ({ verdict, next }: Finding): boolean =>
    verdict === 'unverified' && next.startsWith(`npx samesim ${command} `);
  return {
    ...scene,
    findings: scene.findings.map((finding) =>
      isRepeat(finding) ? { ...finding, next: MEND_FIRST } : finding,
    ),
  };
}

/** A command that would exit with 2 rejects, also when it has checked the other scenes. */
export function rejectIfError<Made extends Report>(report: Made): Made {
  if (report.error !== undefined) throw new UsageError(report.error, { report });
  return report;
}
