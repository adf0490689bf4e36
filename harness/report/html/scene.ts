import type { Stamp } from '../../contract/stamp.ts';
import { isExplained, type Explanation } from '../../explain/explanation.ts';
import type { Run } from '../../judge/evidence.ts';
import { identityKey, identityLabel, isFinished, representative } from '../../judge/runs.ts';
import type { Finding, SceneReport } from '../../judge/verdict.ts';
import { groupBy, unique } from '../../system/lists.ts';
import { formatCount } from '../../system/words.ts';
import { resultLetter } from '../grid.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { causeFacts, closingFacts, explanationOf, notesOf } from '../overview.ts';
import { describeNotRun, hasEntities } from '../words.ts';
import { distancePlot } from './distance-plot.ts';
import type { Gallery } from './gallery.ts';
import { hunkSection, originSection } from './origin.ts';
import {
  badge,
  command,
  duration,
  EMULATED,
  factList,
  list,
  row,
  sceneId,
  table,
} from './pieces.ts';
import { stampTable } from './stamps.ts';
import { stateTree } from './state-tree.ts';
import { worldsPlot } from './worlds-plot.ts';

const MOST_RESULTS = 12;

export function sceneSection(scene: SceneReport, isOpen: boolean, gallery: Gallery): Markup {
  const { name, file, verdict, findings, divergence, layout, holes, baseline, bundleHash } = scene;
  const stamps = scene.runs.find(isFinished)?.stamps ?? [];
  const notRun = describeNotRun([scene]);
  const facts = [
    file,
    !scene.printsStamps &&
      layout &&
      (stamps.length === 0 || hasEntities(stamps)) &&
      `layout ${layout}`,
    bundleHash && `bundle ${bundleHash.slice(0, 12)}`,
    baseline && `baseline agreed by ${baseline.platforms.join(', ')}, because: ${baseline.reason}`,
  ];
  // The id is inside the fold, so that a browser opens it to follow a link.
  return markup`<details class="scene"${isOpen && ' open'}>
<summary><span class="name">${name}</span> ${badge(verdict)} <span class="muted">${describeSize(stamps)}</span></summary>
<div class="body" id="${sceneId(scene)}" tabindex="-1">
${findings.map((finding) => formatFinding(finding, explanationOf(scene, finding) !== undefined))}
${holes.length > 0 && markup`<p class="notice">Unfinished code, so no baseline is taken: ${holes.join(', ')}</p>`}
${isExplained(divergence) && explanation(divergence)}
${[...notesOf(scene), ...scene.notices].map((note) => markup`<p class="notice">${note}</p>`)}
${agreementTable(scene)}
${stampTable(scene)}
${gallery(scene)}
${notRun.length > 0 && markup`<div class="muted">${list(notRun)}</div>`}
<p class="muted">${facts.filter(Boolean).join(' · ')}</p>
</div></details>\n`;
}

function describeSize(stamps: readonly Stamp[]): string | undefined {
  const last = stamps.at(-1);
  if (!last) return undefined;
  const skipped = last.skipped > 0 ? ` (+${formatCount(last.skipped)} skipped)` : '';
  const noun = last.entities === 1 ? 'entity' : 'entities';
  return [
    `${formatCount(last.step)} steps`,
    ...(hasEntities(stamps) ? [`${formatCount(last.entities)} ${noun}${skipped}`] : []),
    ...(last.state === undefined ? [] : ['state']),
  ].join(', ');
}

function formatFinding({ verdict, message, details, next }: Finding, isAnswered: boolean): Markup {
  return markup`<div class="finding"><p><strong>${verdict}:</strong> ${message}</p>
${details.length > 0 && list(details)}${!isAnswered && command(next)}</div>`;
}

function explanation(explained: Explanation): Markup {
  const { drift, cause } = explained;
  return markup`<h3>Explanation</h3>${factList(causeFacts(explained))}
${cause.hunk && hunkSection(cause.hunk)}
${originSection(explained)}
${factList(closingFacts(explained))}
${stateTree(explained)}
${drift && markup`<div class="plots">${distancePlot(explained, drift)}${worldsPlot(explained, drift)}</div>`}`;
}

function agreementTable({ agreement, runs }: SceneReport): Content {
  const rows = agreement.slice(0, MOST_RESULTS).map(({ runs: indexes, matchesBaseline }, index) => {
    const chips = groupBy(
      indexes.flatMap((member) => runs[member] ?? []),
      identityKey,
    ).map((same) => chip(same, runs));
    return row([
      markup`<b class="letter">${resultLetter(index)}</b>`,
      markup`<div class="chips">${chips}${matchesBaseline === true && markup`<span class="chip stored">the baseline</span>`}</div>`,
    ]);
  });
  const more =
    agreement.length > MOST_RESULTS &&
    markup`<p class="muted legend">And ${agreement.length - MOST_RESULTS} more results.</p>`;
  return (
    rows.length > 0 &&
    markup`<h3>Which runs agree</h3>
<div class="agreement">${table('Which runs agree', ['result', 'runs, and the time of one'], rows)}</div>${more}`
  );
}

/** Such as `node ×2, 85 ms, also with render, sound`. */
function chip(same: [Run, ...Run[]], all: readonly Run[]): Markup {
  const run = representative(same);
  const plain = same.filter(({ variation }) => variation === 'plain');
  const varied = same.filter(({ variation }) => variation !== 'plain');
  const variations = unique(varied.map(({ variation }) => variation)).join(', ');
  // Two cases of one variation may each have a result of their own.
  const cases = unique(varied.flatMap((one) => one.case ?? [])).join('; ');
  const what =
    plain.length === 0
      ? ` with ${variations}${cases && ` (${cases})`}`
      : plain.length > 1
        ? ` ×${plain.length}`
        : '';
  const quickestMs = (plain.length > 0 ? plain : same).reduce(
    (least, { durationMs }) => Math.min(least, durationMs),
    Infinity,
  );
  const aside = `${duration(quickestMs)}${plain.length > 0 && variations !== '' ? `, also with ${variations}` : ''}`;
  const emulated = run.identity.emulated !== undefined && EMULATED;
  return markup`<span class="chip">${identityLabel(run, all)}${what} ${emulated} <span class="muted">${aside}</span></span> `;
}
