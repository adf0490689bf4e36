import type { Drift, Explanation } from '../../explain/explanation.ts';
import { formatCount } from '../../system/words.ts';
import { markup, type Content } from '../markup.ts';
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

type Entity = Drift['worlds']['entities'][0][number];
type Axis = 'x' | 'y' | 'z';

/** Leaves room for the ring around an entity at the edge. */
const MARGIN = 1.15;
const MOST_LABEL_LENGTH = 24;

/**
 * Both worlds in one picture, told apart by shape. Both axes have one scale, so that the world
 * keeps its form.
 */
export function worldsPlot(
  { sides, entity: firstId }: Explanation,
  { worlds: { step, entities } }: Drift,
): Content {
  const [ours, theirs] = entities.map((side) =>
    side.filter(({ x, y, z }) => Number.isFinite(x + y + z)),
  ) as [Entity[], Entity[]];
  const all = [...ours, ...theirs];
  if (all.length === 0) return false;
  const spans = (['x', 'y', 'z'] as const).map((axis) => spanOf(all, axis));
  const flattest = spans.reduce((least, span) => (span.size <= least.size ? span : least));
  const [across, up] = spans.filter((span) => span !== flattest) as [Span, Span];
  const [width, height] = [AREA.right - AREA.left, AREA.bottom - AREA.top];
  const perPixel = MARGIN * Math.max(across.size / width, up.size / height) || 2 / height;
  const [left, right] = [
    across.middle - (perPixel * width) / 2,
    across.middle + (perPixel * width) / 2,
  ];
  const [bottom, top] = [up.middle - (perPixel * height) / 2, up.middle + (perPixel * height) / 2];
  const [x, y] = [
    scale(left, right, AREA.left, AREA.right),
    scale(bottom, top, AREA.bottom, AREA.top),
  ];
  const at = (entity: Entity): string => `${x(entity[across.axis])} ${y(entity[up.axis])}`;

  const radius = all.length > 1000 ? 1.5 : all.length > 200 ? 2.5 : 4;
  const circles = ours.map(
    (entity) => `M${at(entity)}m${-radius} 0a${radius} ${radius} 0 1 0 0 -.01`,
  );
  const crosses = theirs.map(
    (entity) => `M${at(entity)}m${-radius} 0h${2 * radius}m${-radius} ${-radius}v${2 * radius}`,
  );
  const twins = new Map(theirs.map((entity) => [entity.id, at(entity)]));
  const links = ours
    .filter((entity) => (twins.get(entity.id) ?? at(entity)) !== at(entity))
    .map((entity) => `M${at(entity)}L${twins.get(entity.id)}`);
  const marked = [ours, theirs].flatMap((side) => side.find(({ id }) => id === firstId) ?? []);
  const label = `entity ${String(firstId).slice(0, MOST_LABEL_LENGTH)}`;
  const drawing = [
    ticks(left, right).map((value) => columnLine(x(value), formatNumber(value, 6))),
    ticks(bottom, top).map((value) => rowLine(y(value), formatNumber(value, 6))),
    axisNames(across.axis, up.axis),
    markup`<path class="links" d="${links.join('')}"/><path class="ours" d="${circles.join('')}"/><path class="theirs" d="${crosses.join('')}"/>`,
    marked.map(
      (entity) =>
        markup`<circle class="first" cx="${x(entity[across.axis])}" cy="${y(entity[up.axis])}" r="10"/>`,
    ),
    marked[0] && callout(x(marked[0][across.axis]), y(marked[0][up.axis]) - 10, label, 12),
  ];
  const first =
    marked.length > 0
      ? `The ring marks entity ${firstId}, the first to differ.`
      : `Entity ${firstId}, the first to differ, is not in the picture.`;
  const caption = markup`<b class="ours">○</b> ${sides[0]} <b class="theirs">+</b> ${sides[1]}. ${
    links.length > 0
      ? "A line joins an entity's two positions."
      : 'No two positions are far enough apart to see.'
  } ${firstId !== undefined && first}`;
  const description = `${ours.length} entities on ${sides[0]} and ${theirs.length} on ${sides[1]}, of which ${links.length} are visibly apart`;
  return plot(`Both worlds at step ${formatCount(step)}`, description, drawing, caption);
}

interface Span {
  axis: Axis;
  middle: number;
  size: number;
}

function spanOf(entities: readonly Entity[], axis: Axis): Span {
  const low = entities.reduce((least, entity) => Math.min(least, entity[axis]), Infinity);
  const high = entities.reduce((most, entity) => Math.max(most, entity[axis]), -Infinity);
  return { axis, middle: low / 2 + high / 2, size: high - low };
}
