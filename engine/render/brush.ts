import type { Lens } from './camera.ts';
import type { Colour, Point } from './draw.ts';

/** Paints world-space shapes on a 2D canvas. Whatever reaches behind the eye is left out. */
export class Brush {
  readonly context: CanvasRenderingContext2D;
  readonly lens: Lens;

  constructor(context: CanvasRenderingContext2D, lens: Lens) {
    this.context = context;
    this.lens = lens;
  }

  /** Fills the outline, or strokes it when given a `width` in pixels. */
  path(points: readonly Point[], style: string, width?: number): void {
    const { context } = this;
    const projected = points.map((point) => this.lens.project(point));
    if (projected.some(([, , scale]) => scale < 0)) return;
    context.beginPath();
    for (const [x, y] of projected) context.lineTo(x, y);
    if (width === undefined) {
      context.fillStyle = style;
      context.fill();
    } else {
      context.strokeStyle = style;
      context.lineWidth = width;
      context.stroke();
    }
  }

  /** `squash` is its height over its width. */
  disc(centre: Point, radius: number, style: string, squash = 1): void {
    const [x, y, scale] = this.lens.project(centre);
    if (scale < 0) return;
    this.context.fillStyle = style;
    this.context.beginPath();
    this.context.ellipse(x, y, radius * scale, radius * scale * squash, 0, 0, 2 * Math.PI);
    this.context.fill();
  }

  rectangle([x, y, width, height]: readonly [number, number, number, number], style: string): void {
    this.context.fillStyle = style;
    this.context.fillRect(x, y, width, height);
  }

  /** Outlined, so that it reads on any background. */
  text(x: number, y: number, text: string, size: number): void {
    const { context } = this;
    context.font = `bold ${size}px sans-serif`;
    context.lineJoin = 'round';
    context.lineWidth = 3;
    context.strokeStyle = '#141a22';
    context.strokeText(text, x, y);
    context.fillStyle = '#fff';
    context.fillText(text, x, y);
  }
}

export function css(colour: Colour, brightness = 1): string {
  const channel = (shift: number): number =>
    Math.min(255, Math.floor(((colour >> shift) & 255) * brightness));
  return `rgb(${channel(16)},${channel(8)},${channel(0)})`;
}
