// One file with no script and nothing to fetch, so that it works offline and wherever a CI system
// shows it.
import { isExplained } from '../../explain/explanation.ts';
import { byVerdict, EXIT_CODES, type SceneReport } from '../../judge/verdict.ts';
import { groupBy } from '../../system/lists.ts';
import { plural } from '../../system/words.ts';
import { markup, verbatim, type Content, type Markup } from '../markup.ts';
import { listMovedScenes, listUnmeasured, MOVED_HEAD, tabulateMove } from '../movement.ts';
import { describeScope, describeUpdates, headline, listComplaints } from '../overview.ts';
import type { Report } from '../report.ts';
import { countRuns, countVerdicts, describeNotices, describeNotRun } from '../words.ts';
import { createGallery } from './gallery.ts';
import { matrix } from './matrix.ts';
import {
  badge,
  command,
  duration,
  EXIT_STATES,
  list,
  row,
  sceneLink,
  sign,
  table,
  time,
} from './pieces.ts';
import { mergedReports, runtimes } from './provenance.ts';
import { sceneSection } from './scene.ts';
import { STYLE } from './style.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const MOST_OPEN_SCENES = 5;
const MOST_LISTED_FINDINGS = 12;
const MOST_LINKS = 5;

export function formatPage(report: Report, folder: string): string {
  const scenes = report.scenes.toSorted(byVerdict);
  const gallery = createGallery(folder);
  const isOpen = (scene: SceneReport, index: number): boolean =>
    scenes.length === 1 || (EXIT_CODES[scene.verdict] !== 0 && index < MOST_OPEN_SCENES);
  const folds = scenes.map((scene, index) => sceneSection(scene, isOpen(scene, index), gallery));
  const [updates, notRun, notices] = [
    describeUpdates(report),
    describeNotRun(scenes),
    describeNotices(scenes),
  ];
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headline(report)} · samesim ${report.command}</title>
<link rel="icon" href="data:,">
<style>${verbatim(STYLE)}</style>
</head>
<body>
${header(report)}
<main>
${section('Needs attention', attention(report, scenes))}
${section('What moved', moves(report))}
${section('Baselines', updates.length > 0 && list(updates))}
${section('Results', scenes.length > 0 && matrix(scenes))}
${section('Scenes', scenes.length > 0 && markup`<div class="card">${folds}</div>`)}
${section('Not run', scenes.length > 1 && notRun.length > 0 && list(notRun))}
${section('Notices', scenes.length > 1 && notices.length > 0 && list(notices))}
${section('Runtimes', runtimes(scenes))}
${section('Merged from', report.merged && mergedReports(report.merged))}
</main>
<footer>samesim ${report.samesim}. report.json, beside this page, holds every run and stamp.</footer>
</body>
</html>
`.source;
}

function header(report: Report): Markup {
  const { scenes, exitCode, settings, merged } = report;
  const state = scenes.length === 0 && exitCode === 0 ? 'none' : EXIT_STATES[exitCode];
  const divergence = scenes[0]?.divergence;
  const facts = [
    time(report.startedAt),
    countRuns(scenes),
    merged ? `from ${plural(merged.reports.length, 'report')}` : duration(report.durationMs),
    ...(settings.variations.length > 0 ? [`seed ${settings.seed}`] : []),
    `exit code ${exitCode}`,
  ];
  return markup`<header class="${state}">
<p class="eyebrow">samesim ${report.command}</p>
<h1>${sign(state)} ${headline(report)}</h1>
${isExplained(divergence) && divergence.cause.proven && markup`<p class="cause">${divergence.cause.summary}</p>`}
<p class="counts">${countVerdicts(scenes).map(({ verdict, count }) => markup`${badge(verdict, count)} `)}</p>
<p class="muted">${facts.join(' · ')}</p>
${describeScope(report).map((line) => markup`<p class="notice">${line}</p>`)}
</header>`;
}

function attention(report: Report, scenes: readonly SceneReport[]): Content {
  const complaints = listComplaints(report).map(
    ({ message, next }) =>
      markup`<li><span><span class="badge gap">${sign('gap')} incomplete</span></span><div>${message}${next !== undefined && command(next)}</div></li>`,
  );
  // A lone scene is open just below.
  const all = (scenes.length === 1 ? [] : scenes).flatMap((scene) =>
    scene.findings.map((finding) => ({ scene, finding })),
  );
  all.sort((a, b) => byVerdict(a.finding, b.finding));
  const findings = groupBy(all, ({ finding }) => `${finding.verdict} ${finding.message}`).map(
    (same) => {
      const [{ finding }] = same;
      const links = same
        .slice(0, MOST_LINKS)
        .map(({ scene }, index) => markup`${index > 0 && ', '}${sceneLink(scene)}`);
      const more = same.length > MOST_LINKS && ` and ${same.length - MOST_LINKS} more`;
      const text =
        same.length === 1
          ? markup`${links}: ${finding.message}`
          : markup`${finding.message}<div class="muted">${links}${more}</div>`;
      return markup`<li><span>${badge(finding.verdict)}</span><div>${text}</div></li>`;
    },
  );
  const rest = findings.slice(MOST_LISTED_FINDINGS);
  return (
    complaints.length + findings.length > 0 &&
    markup`<div class="card">
<ul class="attention">${complaints}${findings.slice(0, MOST_LISTED_FINDINGS)}</ul>
${rest.length > 0 && markup`<details class="more"><summary>${rest.length} more</summary><ul class="attention">${rest}</ul></details>`}
</div>`
  );
}

function moves(report: Report): Content {
  const moved = listMovedScenes(report);
  const rows = moved.flatMap((scene) =>
    tabulateMove(scene, (text) => markup`<code>${text}</code>`),
  );
  const unmeasured = listUnmeasured(moved);
  return (
    moved.length > 0 &&
    markup`${table('What moved', MOVED_HEAD, rows.map(row))}${unmeasured.length > 0 && list(unmeasured)}`
  );
}

function section(title: string, body: Content): Content {
  return (
    body !== false && body !== undefined && markup`<section><h2>${title}</h2>\n${body}</section>`
  );
}
