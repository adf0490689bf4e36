import { version } from '../installation.ts';
import type { Settings } from '../judge/evidence.ts';
import { exitCodeOf } from '../judge/judge.ts';
import type { ExitCode, Finding, SceneReport } from '../judge/verdict.ts';
import type { Shard } from '../merge/shard.ts';

export const REPORT_FORMAT = 1;

const MEND_FIRST = 'mend the cause above, then run this command again';

export interface Report {
  format: number;
  command: 'verify' | 'sanity' | 'rebaseline' | 'explain' | 'merge';
  /** The version that made it. */
  samesim: string;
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

export interface Scope {
  /** Every scene that was asked for, in all shards together. A shard hashes them all, since it shares no scene with the others. */
  scenes: ({ name: string; file: string } & SceneHashes)[];
  projectSceneCount: number;
}

/** None of them depends on the line endings of text. */
export interface SceneHashes {
  /** Of the code and the assets. */
  codeHash?: string;
  /** Of the replay and the native sources too. Absent if the scene did not load. */
  sourceHash?: string;
  baselineHash?: string;
}

/** What `merge` needs to know of a run, beside its evidence. */
export interface Origin {
  /** Of the machine that ran the command, in Node's words. */
  os: string;
  arch: string;
  /** The version that ran the command. */
  node: string;
  /** What the config asks for, whatever `--platform` said. */
  configuredPlatforms: string[];
  /** As `--variation` or the config lists them, so with `all` not spelt out. */
  askedVariations?: string[];
  shard?: Shard;
}

export interface MergedFrom {
  expected: string[];
  reports: { file: string; machine: string; platforms: string[]; shard?: Shard; startedAt: string; durationMs: number }[];
}

export interface RebaselineReport extends Report {
  baselines: BaselineUpdate[];
  pruned: string[];
}

export interface BaselineUpdate {
  scene: string;
  /** `confirmed`: the result is the same, and other platforms now stand behind it. */
  outcome: 'new' | 'changed' | 'confirmed' | 'unchanged' | 'refused';
  /** What moved, or why it was refused. */
  details: string[];
}

type ReportParts = Pick<Report, 'command' | 'settings' | 'scope' | 'origin' | 'merged' | 'scenes' | 'orphanBaselines'> & {
  startedAt: Date;
  /** The call named its scenes. */
  isNamed?: boolean;
};

export function createReport({ command, startedAt, settings, scope, origin, merged, scenes, orphanBaselines, isNamed }: ReportParts): Report {
  // More shards than scenes is no fault. `merge` still demands every scene.
  const isSpareShard = origin?.shard !== undefined && scenes.length === 0 && orphanBaselines.length === 0;
  return {
    format: REPORT_FORMAT,
    command,
    samesim: version,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    exitCode: isSpareShard ? 0 : exitCodeOf(scenes, orphanBaselines),
    settings,
    scope,
    origin,
    merged,
    orphanBaselines,
    error: scenes.flatMap(({ unusable }) => unusable ?? []).join(' ') || undefined,
    scenes: scenes.map((scene) => (isNamed && scenes.length === 1 ? withoutRepeats(scene, command) : scene)),
  };
}

/** For the one scene that was named and is not verified, the same command again would only fail again. */
function withoutRepeats(scene: SceneReport, command: Report['command']): SceneReport {
  const isRepeat = ({ verdict, next }: Finding): boolean => verdict === 'unverified' && next.startsWith(`npx samesim ${command} `);
  return { ...scene, findings: scene.findings.map((finding) => (isRepeat(finding) ? { ...finding, next: MEND_FIRST } : finding)) };
}
