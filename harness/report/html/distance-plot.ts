import type { Drift, Explanation } from '../../explain/explanation.ts';
import { formatCount } from '../../system/words.ts';
import { markup, type Content } from '../markup.ts';
import { row, table } from './pieces.ts';
import {
  AREA,
  axisNames,
  callout,
  columnLine,
  formatNumber,
  plot,
  rowLine,
  scale,
  ticks,
} from './plot.ts';

/** A logarithmic axis has no zero, so zero gets a line of its own, this far below the rest. */
const ZERO_GAP = 24;

/**
 * The axis is logarithmic, because a difference starts at one ULP and may end as wide as the world.
 */
export function distancePlot({ step: firstStep }: Explanation, { distances }: Drift): Content {
  const samples = distances.filter(({ distance }) => Number.isFinite(distance));
  const last = samples.at(-1);
  if (!last) return false;
  const powers = samples
    .filter(({ distance }) => distance > 0)
    .map(({ distance }) => Math.log10(distance));
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(Math.ceil(Math.max(...powers)), low + 1);
  const lastStep = Math.max(last.step, firstStep);
  const x = scale(0, lastStep, AREA.left, AREA.right);
  const yOfPower = scale(low, high, AREA.bottom - ZERO_GAP, AREA.top);
  const points = samples.map(
    ({ step, distance }) =>
      `${x(step)} ${distance > 0 ? yOfPower(Math.log10(distance)) : AREA.bottom}`,
  );
  const widest = samples.reduce((most, sample) =>
    sample.distance > most.distance ? sample : most,
  );
  const summary =
    widest.distance === 0
      ? 'Positions are the same at every sampled step: the difference is in something else.'
      : `The greatest distance between an entity's two positions. It peaks at ${formatNumber(widest.distance)}, at step ${formatCount(widest.step)}.`;

  const drawing = [
    ticks(0, lastStep, 1).map((step) => columnLine(x(step), formatCount(step))),
    powers.length > 0 &&
      ticks(low, high, 1).map((power) => rowLine(yOfPower(power), formatNumber(10 ** power))),
    rowLine(AREA.bottom, '0'),
    axisNames('step', ''),
    markup`<path class="marker" d="M${x(firstStep)} ${AREA.top - 18}V${AREA.bottom}"/>`,
    callout(x(firstStep), AREA.top - 9, `first difference: step ${formatCount(firstStep)}`, 6),
    markup`<path class="curve" d="M${points.join('L')}"/><path class="dots" d="${points.map((point) => `M${point}h0`).join('')}"/>`,
  ];
  const figures = table(
    'Distances',
    ['step', 'distance'],
    samples.map(({ step, distance }) => row([formatCount(step), formatNumber(distance, 6)])),
  );
  return plot(
    'How far apart the runs are',
    summary,
    drawing,
    markup`${summary}<details><summary>The figures</summary>${figures}</details>`,
  );
}
