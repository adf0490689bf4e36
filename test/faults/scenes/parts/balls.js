// Balls in a box, from exact arithmetic only: the sound part that the scenes share.
const STEP_SECONDS = 1 / 60;
const BOX_SIZE = 10;

/** Ids run from 0. */
export function createBalls(count) {
  return Array.from({ length: count }, (_, id) => ({
    id,
    x: 1 + id,
    y: 2 + id * 0.7,
    vx: 3 - id * 0.9,
    vy: 0.5 * id,
  }));
}

export function moveBalls(balls, gravity = 9.8, seconds = STEP_SECONDS) {
  for (const ball of balls) {
    ball.vy -= gravity * seconds;
    ball.x += ball.vx * seconds;
    ball.y += ball.vy * seconds;
    if (ball.x < 0) ball.vx = Math.abs(ball.vx);
    if (ball.x > BOX_SIZE) ball.vx = -Math.abs(ball.vx);
    if (ball.y < 0) ball.vy = Math.abs(ball.vy);
  }
}

export function reportBalls(balls, out) {
  for (const { id, x, y } of balls) out.add2d(id, x, y, 0);
}

/** Does nothing without a canvas. */
export function drawBalls(balls, canvas) {
  if (!canvas) return;
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = 'navy';
  for (const { x, y } of balls)
    context.fillRect(
      (x / BOX_SIZE) * canvas.width - 4,
      (1 - y / BOX_SIZE) * canvas.height - 4,
      8,
      8,
    );
}
