import { version } from '../installation.ts';
import type { Settings } from '../judge/evidence.ts';
import { exitCodeOf } from '../judge/judge.ts';
import type { ExitCode, SceneReport } from '../judge/verdict.ts';

export const REPORT_FORMAT = 1;

export interface Report {
  format: number;
  command: 'verify' | 'sanity' | 'rebaseline' | 'explain' | 'merge';
  /** The version that made it. */
  samesim: string;
  startedAt: string;
  durationMs: number;
  exitCode: ExitCode;
  settings: Settings;
  scenes: SceneReport[];
  /** Baselines whose scene is gone. */
  orphanBaselines: string[];
  /** Why the report's files could not be written, if they could not. */
  writeError?: string;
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

export function createReport(parts: Pick<Report, 'command' | 'settings' | 'scenes' | 'orphanBaselines'> & { startedAt: Date }): Report {
  const { command, startedAt, settings, scenes, orphanBaselines } = parts;
  return {
    format: REPORT_FORMAT,
    command,
    samesim: version,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    exitCode: exitCodeOf(scenes, orphanBaselines),
    settings,
    orphanBaselines,
    scenes,
  };
}
