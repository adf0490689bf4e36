// What the two plots share. They are SVG, in units of about a CSS pixel.
import { markup, type Content, type Markup } from '../markup.ts';

export const AREA = { left: 52, right: 428, top: 26, bottom: 262 };

export function plot(
  title: string,
  description: string,
  drawing: Content,
  caption: Content,
): Markup {
  return markup`<figure><h4>${title}</h4>
<svg viewBox="0 0 440 300" role="img" aria-label="${description}">${drawing}</svg>
<figcaption>${caption}</figcaption></figure>`;
}

/** Maps `low` to `from` and `high` to `to`, to a tenth of a unit. */
export function scale(
  low: number,
  high: number,
  from: number,
  to: number,
): (value: number) => number {
  return (value) =>
    Math.round(
      10 * (high > low ? from + (to - from) * ((value - low) / (high - low)) : (from + to) / 2),
    ) / 10;
}

/** About five round numbers from `low` to `high`. */
export function ticks(low: number, high: number, leastGap = 0): number[] {
  const rough = Math.max((high - low) / 6, leastGap);
  if (!(rough > 0 && Number.isFinite(rough))) return [low];
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: 8 }, (_, index) => (Math.ceil(low / gap) + index) * gap).filter(
    (value) => value <= high,
  );
}

export function columnLine(x: number, label: string): Markup {
  return markup`<path class="grid" d="M${x} ${AREA.top}V${AREA.bottom}"/><text x="${x}" y="${AREA.bottom + 16}" text-anchor="middle">${label}</text>`;
}

export function rowLine(y: number, label: string): Markup {
  return markup`<path class="grid" d="M${AREA.left} ${y}H${AREA.right}"/><text x="${AREA.left - 6}" y="${y + 4}" text-anchor="end">${label}</text>`;
}

export function axisNames(across: string, up: string): Markup {
  return markup`<text x="${(AREA.left + AREA.right) / 2}" y="297" text-anchor="middle">${across}</text>
<text x="${AREA.left - 6}" y="12" text-anchor="end">${up}</text>`;
}

/** A label beside `x`, on the side with more room. */
export function callout(x: number, y: number, text: string, gap: number): Markup {
  const isLeftward = x > (AREA.left + AREA.right) / 2;
  return markup`<text class="callout" x="${x + (isLeftward ? -gap : gap)}" y="${y}" text-anchor="${isLeftward ? 'end' : 'start'}">${text}</text>`;
}

export function formatNumber(value: number, digits = 3): string {
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && (Math.abs(rounded) < 0.001 || Math.abs(rounded) >= 1e6)
    ? rounded.toExponential().replace('+', '')
    : String(rounded);
}
