import type { SceneReport } from '../../judge/verdict.ts';
import type { BaselineStamp } from '../../project/baseline-format.ts';
import { formatCount } from '../../system/words.ts';
import { resultLetter, SIGNS } from '../grid.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { hasEntities } from '../words.ts';
import { table } from './pieces.ts';

const MOST_RESULTS = 4;
const MOST_STEPS = 12;
const MOST_READINGS = 24;

interface Source {
  name: string;
  stamps: Map<number, BaselineStamp>;
}

/**
 * Digests and readings, step by step. Other results and the baseline get a row where they are not
 * as the first is.
 */
export function stampTable(scene: SceneReport): Content {
  const sources = listSources(scene);
  const [first, ...others] = sources;
  if (!first) return false;
  const allSteps = [...new Set(sources.flatMap(({ stamps }) => [...stamps.keys()]))].sort(
    (a, b) => a - b,
  );
  const steps = chooseSteps(allSteps, scene.divergence?.step);
  const shownStamps = steps.flatMap((step) =>
    sources.flatMap(({ stamps }) => stamps.get(step) ?? []),
  );
  const allReadings = [...new Set(shownStamps.flatMap(({ readings }) => Object.keys(readings)))];
  const readings = allReadings.slice(0, MOST_READINGS);
  const showsEntities = hasEntities(sources.flatMap(({ stamps }) => [...stamps.values()]));
  const showsDigest = showsEntities || scene.printsStamps;
  const showsState = shownStamps.some(({ state }) => state !== undefined);
  const valuesOf = (stamp: BaselineStamp): string[] => [
    ...(showsDigest ? [stamp.digest] : []),
    ...(showsEntities ? [formatCount(stamp.entities)] : []),
    ...(showsState ? [stamp.state ?? 'none'] : []),
    ...readings.map((name) =>
      Object.hasOwn(stamp.readings, name) ? String(stamp.readings[name]) : 'none',
    ),
    stamp.trail ?? 'not stored',
  ];
  const rows = steps.flatMap((step) => {
    const present = sources.flatMap(({ name, stamps }) => {
      const stamp = stamps.get(step);
      return stamp ? { name, values: valuesOf(stamp) } : [];
    });
    const reference = present[0]?.values ?? [];
    const differing = present.filter(({ values }) =>
      values.some((value, index) => differs(value, reference[index])),
    );
    const alike = present
      .filter((source) => !differing.includes(source))
      .map(({ name }) => name)
      .join(', ');
    return [{ name: alike, values: reference }, ...differing].map(
      ({ name, values }, index) => markup`<tr${index > 0 && markup` class="twin"`}>
<td>${formatCount(step)}</td>${others.length > 0 && markup`<td>${name}</td>`}${values.map((value, column) => cell(value, reference[column]))}</tr>`,
    );
  });
  const head = [
    'step',
    ...(others.length > 0 ? ['result'] : []),
    ...(showsDigest ? ['digest'] : []),
    ...(showsEntities ? ['entities'] : []),
    ...(showsState ? ['state'] : []),
    ...readings,
    'trail',
  ];
  const cuts = [
    ...(steps.length < allSteps.length
      ? [`${steps.length} of ${formatCount(allSteps.length)} stamps`]
      : []),
    ...(readings.length < allReadings.length
      ? [`${readings.length} of ${formatCount(allReadings.length)} readings`]
      : []),
    ...(scene.agreement.length > MOST_RESULTS
      ? [`${MOST_RESULTS} of ${scene.agreement.length} results`]
      : []),
  ];
  return markup`<h3>Stamps and readings</h3><div class="stamps">${table('Stamps and readings', head, rows)}</div>
${cuts.length > 0 && markup`<p class="muted legend">This shows ${cuts.join(', ')}.</p>`}`;
}

function listSources({ agreement, runs, baseline }: SceneReport): Source[] {
  const shown = agreement.slice(0, MOST_RESULTS);
  const lists: [string, readonly BaselineStamp[]][] = shown.map((group, index) => [
    resultLetter(index),
    runs[group.runs[0] ?? 0]?.stamps ?? [],
  ]);
  if (baseline && shown.length > 0 && !shown.some(({ matchesBaseline }) => matchesBaseline))
    lists.push(['baseline', baseline.stamps]);
  return lists.map(([name, stamps]) => ({
    name,
    stamps: new Map(stamps.map((stamp) => [stamp.step, stamp])),
  }));
}

/** Those around the first difference, or the first ones, and the last. */
function chooseSteps(steps: readonly number[], divergenceStep = 0): number[] {
  const start = Math.max(
    0,
    Math.min(steps.findIndex((step) => step >= divergenceStep) - 3, steps.length - MOST_STEPS),
  );
  return [...new Set([...steps.slice(start, start + MOST_STEPS - 1), ...steps.slice(-1)])];
}

function differs(value: string, reference: string | undefined): boolean {
  return value !== reference && value !== 'not stored';
}

function cell(value: string, reference: string | undefined): Markup {
  return differs(value, reference)
    ? markup`<td class="differs">${SIGNS.differs} ${value}</td>`
    : markup`<td>${value}</td>`;
}
