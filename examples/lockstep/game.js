// Two players race for gems on a grid. It has one planted desync: see docs/guides/player-desync.md.
const WIDTH = 16;
const HEIGHT = 12;
const GEMS = 3;
const TICKS_UNTIL_A_GEM_MOVES = 50;
const MOVES = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

export function createWorld(seed) {
  const world = {
    tick: 0,
    random: seed >>> 0 || 1,
    players: [
      { x: 3, y: 6, score: 0 },
      { x: 13, y: 6, score: 0 },
    ],
    gems: [],
  };
  for (let count = 0; count < GEMS; count++) world.gems.push(randomCell(world));
  return world;
}

/** `input` holds each player's direction, or null. */
export function step(world, input) {
  world.tick++;
  if (world.tick % TICKS_UNTIL_A_GEM_MOVES === 0) world.gems[0] = randomCell(world);
  for (const [index, player] of world.players.entries()) {
    const [dx, dy] = MOVES[input?.[index]] ?? [0, 0];
    player.x = (player.x + dx + WIDTH) % WIDTH;
    player.y = (player.y + dy + HEIGHT) % HEIGHT;
  }
  for (const [index, gem] of world.gems.entries()) {
    const takers = world.players.filter(({ x, y }) => x === gem.x && y === gem.y);
    if (takers.length === 0) continue;
    // If both are there, the one who is behind gets it.
    const [winner] = takers.sort((a, b) => (a.score < b.score ? -1 : 1));
    winner.score++;
    world.gems[index] = randomCell(world);
  }
}

function randomCell(world) {
  return { x: randomBelow(world, WIDTH), y: randomBelow(world, HEIGHT) };
}

function randomBelow(world, limit) {
  world.random = (Math.imul(world.random, 1664525) + 1013904223) >>> 0;
  return (world.random >>> 16) % limit;
}
