import { countWithExitCode, EXIT_CODES, type SceneReport } from '../judge/verdict.ts';
import { formatShard } from '../judge/merge/shard.ts';
import { markup, type Markup } from './markup.ts';
import { describeScope, findingLines, listComplaints } from './overview.ts';
import type { Report } from './report.ts';
import { describeNotices, describeNotRun, describeRuntimes } from './words.ts';

/**
 * One test for each scene. A difference is a failure and a check that was not made is an error:
 * nothing is ever skipped.
 */
export function formatJunit(report: Report): string {
  const { scenes, command, origin, startedAt, durationMs } = report;
  const suite = `samesim ${command}${origin?.shard ? ` shard ${formatShard(origin.shard)}` : ''}`;
  const complaints = listComplaints(report).map(
    ({ title, message, next }) => markup`
    <testcase classname="samesim.run" name="${title}" time="0">
      <error type="incomplete" message="${message}">${asLines([message, ...(next ? [`next: ${next}`] : [])])}</error>
    </testcase>`,
  );
  const failures = countWithExitCode(scenes, 1);
  const errors = countWithExitCode(scenes, 3) + complaints.length;
  const totals = markup`name="${suite}" tests="${scenes.length + complaints.length}" failures="${failures}" errors="${errors}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals} time="${seconds(durationMs)}">
  <testsuite ${totals} skipped="0" time="${seconds(durationMs)}" timestamp="${startedAt.slice(0, 19)}">${scenes.map(testCase)}${complaints}
    <system-out>${asLines([...describeScope(report), ...describeRuntimes(scenes)])}</system-out>
  </testsuite>
</testsuites>
`.source;
}

function testCase(scene: SceneReport): Markup {
  const { name, file, verdict, findings, agreement, runs } = scene;
  const element = EXIT_CODES[verdict] === 1 ? 'failure' : 'error';
  const lines = findings.flatMap((finding) => [
    `${finding.verdict}: ${finding.message}`,
    ...findingLines(scene, finding).map((line) => `  ${line}`),
  ]);
  const output = [
    `verdict: ${verdict}`,
    ...agreement.map(({ label }) => `same result: ${label}`),
    ...describeNotRun([scene]),
    ...describeNotices([scene]),
  ];
  const durationMs = runs.reduce((total, run) => total + run.durationMs, 0);
  return markup`
    <testcase classname="samesim" name="${name}" file="${file}" time="${seconds(durationMs)}">${
      EXIT_CODES[verdict] !== 0 &&
      markup`
      <${element} type="${verdict}" message="${verdict}: ${findings[0]?.message}">${asLines(lines)}</${element}>`
    }
      <system-out>${asLines(output)}</system-out>
    </testcase>`;
}

function asLines(lines: readonly string[]): Markup[] {
  return lines.map((line) => markup`${line}\n`);
}

function seconds(durationMs: number): string {
  return (durationMs / 1000).toFixed(3);
}
