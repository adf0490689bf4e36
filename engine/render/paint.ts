// A painter's-algorithm renderer on the 2D canvas, so that a capture needs no GPU.
import type { FloatPose } from '../model/float-pose.ts';
import { Brush, css } from './brush.ts';
import { lensOf, type Camera } from './camera.ts';
import { BUTTON_SIZE, SCREEN, type Point } from './draw.ts';
import type { Figure, Placed } from './figure.ts';
import { dot, minus, ORIGIN, placed, plus, rotated, times, unit } from './points.ts';

interface Face {
  readonly normal: Point;
  readonly corners: readonly [Point, Point, Point, Point];
}

const TOWARD_SUN = unit([-0.35, 0.8, 0.5]);

export function paint(canvas: HTMLCanvasElement, camera: Camera, figures: readonly Placed[]): void {
  if (canvas.width !== SCREEN.width || canvas.height !== SCREEN.height)
    Object.assign(canvas, SCREEN);
  const context = canvas.getContext('2d');
  if (!context)
    throw new Error(
      'The canvas gives no 2D context. Hand render() one that nothing else has drawn on.',
    );
  const brush = new Brush(context, lensOf(camera));
  context.clearRect(0, 0, SCREEN.width, SCREEN.height);
  brush.rectangle([0, 0, SCREEN.width, SCREEN.height], css(camera.sky));
  if (camera.ground !== undefined)
    brush.rectangle(
      [0, Math.max(brush.lens.horizonY, 0), SCREEN.width, SCREEN.height],
      css(camera.ground),
    );
  for (const { figure } of figures)
    if (figure.type === 'backdrop') brush.path(figure.points, css(figure.colour));
  if (camera.shadow !== undefined)
    for (const item of figures) paintShadow(brush, item, css(camera.shadow));
  const farthestFirst = figures
    .map((item) => ({ item, scale: nearness(brush, item) }))
    .sort((a, b) => a.scale - b.scale);
  for (const { item } of farthestFirst) paintFigure(brush, item);
}

function nearness({ lens }: Brush, { figure, pose }: Placed): number {
  if (figure.type === 'text' || figure.type === 'button' || figure.type === 'bar')
    return Number.MAX_VALUE;
  const centre =
    'centre' in figure ? figure.centre : 'points' in figure ? figure.points[0] : ORIGIN;
  return lens.project(placed(pose, centre ?? ORIGIN))[2];
}

function paintFigure(brush: Brush, { figure, pose }: Placed): void {
  switch (figure.type) {
    case 'block':
      return paintBlock(brush, figure, pose);
    case 'ball':
      return paintBall(brush, figure, placed(pose, ORIGIN));
    case 'disc':
      return brush.disc(placed(pose, figure.centre), figure.radius, css(figure.colour));
    case 'path':
      return brush.path(
        figure.points.map((point) => placed(pose, point)),
        css(figure.colour),
        figure.width,
      );
    case 'bar':
      return paintBar(brush, figure, placed(pose, ORIGIN));
    case 'text':
      return brush.text(figure.x, figure.y, figure.text, figure.size);
    case 'button':
      brush.rectangle([figure.x, figure.y, BUTTON_SIZE.width, BUTTON_SIZE.height], '#2f4560');
      return brush.text(figure.x + 10, figure.y + 21, figure.text, 14);
    case 'backdrop':
      return undefined;
  }
}

function paintBlock(
  brush: Brush,
  block: Extract<Figure, { type: 'block' }>,
  pose: FloatPose,
): void {
  for (const { normal, corners } of facesOf(block, pose)) {
    if (dot(normal, minus(brush.lens.eye, corners[0])) > 0)
      brush.path(corners, css(block.colour, 0.7 + 0.4 * dot(normal, TOWARD_SUN)));
  }
}

function paintBall(
  brush: Brush,
  { radius, colour }: Extract<Figure, { type: 'ball' }>,
  centre: Point,
): void {
  brush.disc(centre, radius, css(colour, 0.75));
  brush.disc(plus(centre, times(TOWARD_SUN, radius * 0.22)), radius * 0.78, css(colour));
}

function paintBar(
  brush: Brush,
  { fraction, colour }: Extract<Figure, { type: 'bar' }>,
  centre: Point,
): void {
  const [x, y, scale] = brush.lens.project(centre);
  if (scale < 0) return;
  brush.rectangle([x - 14, y - 3, 28, 6], '#141a22');
  brush.rectangle([x - 13, y - 2, 26 * Math.max(fraction, 0), 4], css(colour));
}

function paintShadow(brush: Brush, { figure, pose }: Placed, style: string): void {
  const onGround = (point: Point): Point =>
    minus(point, times(TOWARD_SUN, Math.max(point[1], 0) / TOWARD_SUN[1]));
  if (figure.type === 'ball')
    brush.disc(onGround(placed(pose, ORIGIN)), figure.radius, style, 0.45);
  if (figure.type !== 'block') return;
  for (const { normal, corners } of facesOf(figure, pose))
    if (dot(normal, TOWARD_SUN) > 0) brush.path(corners.map(onGround), style);
}

function facesOf({ centre, half }: Extract<Figure, { type: 'block' }>, pose: FloatPose): Face[] {
  const middle = placed(pose, centre);
  const x = rotated(pose, [half[0], 0, 0]);
  const y = rotated(pose, [0, half[1], 0]);
  const z = rotated(pose, [0, 0, half[2]]);
  const facesAcross = (arm: Point, wide: Point, tall: Point): Face[] => {
    const [rising, falling] = [plus(wide, tall), minus(wide, tall)];
    return [arm, times(arm, -1)].map((outward) => {
      const face = plus(middle, outward);
      return {
        normal: unit(outward),
        corners: [
          plus(face, rising),
          plus(face, falling),
          minus(face, rising),
          minus(face, falling),
        ],
      };
    });
  };
  return [...facesAcross(x, y, z), ...facesAcross(y, z, x), ...facesAcross(z, x, y)];
}
