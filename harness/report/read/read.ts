import { statSync } from 'node:fs';
import { UsageError } from '../../contract/errors.ts';
import { LIMITS } from '../../contract/limits.ts';
import type { StoredReport } from '../../judge/merge/part.ts';
import { takeShard, WHOLE } from '../../judge/merge/shard.ts';
import { parseBaseline } from '../../project/baseline-format.ts';
import { checkFormat, parseWith, readJsonFile } from '../../system/json-file.ts';
import { formatMebibytes } from '../../system/words.ts';
import { REPORT_FORMAT } from '../report.ts';
import { reportSchema } from './schema.ts';

const FIX = 'Fetch the file again, or make it again with `npx samesim verify`.';

/** Gives undefined if there is no such file. */
export function readReportJson(path: string, label: string): Promise<unknown> {
  const bytes = sizeOf(path);
  if (bytes > LIMITS.reportBytes) {
    throw new UsageError(
      `${label} has ${formatMebibytes(bytes)}, and a report may have ${formatMebibytes(LIMITS.reportBytes)}. Use more shards.`,
    );
  }
  return readJsonFile(path, label, FIX);
}

/** Whether it claims to be a report, or what a failed command printed in the place of one. */
export function looksLikeReport(data: unknown): data is Record<string, unknown> {
  return (
    typeof data === 'object' &&
    data !== null &&
    'format' in data &&
    ('command' in data || 'error' in data)
  );
}

export function parseReport(data: unknown, file: string): StoredReport {
  if (!looksLikeReport(data))
    throw new UsageError(
      `${file} is not a report. Give the report.json that \`npx samesim verify\` writes.`,
    );
  checkFormat(data, file, REPORT_FORMAT, FIX);
  if (typeof data.error === 'string' && !('command' in data))
    throw new UsageError(`${file} is from a command that verified nothing: ${data.error}`);
  if (data.command !== 'verify' && data.command !== 'merge') {
    throw new UsageError(
      `${file} is a report of ${JSON.stringify(data.command)}, which is not the whole comparison. Give one of verify.`,
    );
  }
  const report = parseWith(reportSchema, data, file, FIX);
  if (report.command === 'verify' && !report.origin)
    throw new UsageError(`${file}: origin is missing. ${FIX}`);
  const due = takeShard(report.scope.scenes, report.origin?.shard ?? WHOLE).map(({ name }) => name);
  const held = new Set(report.scenes.map(({ name }) => name));
  if (report.scenes.length !== due.length || due.some((name) => !held.has(name))) {
    throw new UsageError(`${file} does not hold the scenes that its run was asked for. ${FIX}`);
  }
  const scenes = report.scenes.map(({ baseline, ...scene }) => {
    const label = `${file}: the baseline of ${scene.name}`;
    if (scene.runs.length > 0 && report.settings.baseline !== (baseline !== undefined)) {
      throw new UsageError(
        `${label} is ${baseline === undefined ? 'missing' : 'there'}, against the report's own settings. ${FIX}`,
      );
    }
    return {
      ...scene,
      baseline:
        baseline === undefined || baseline === null
          ? baseline
          : parseBaseline(baseline, label, FIX),
    };
  });
  return { ...report, file, scenes };
}

function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    // Reading it will give the reason.
    return 0;
  }
}
