// One player's browser. Only inputs and checksums cross the network.
import { createMonitor } from 'samesim/monitor';
import { createWorld, step } from './game.js';

const TICK_MS = 80;
/** An input is sent this many ticks before it counts, so that the game rarely waits for one. */
const INPUT_DELAY = 2;
const CELL = 40;
const COLOURS = ['#f96', '#6cf'];

const me = Number(new URLSearchParams(location.search).get('player'));
const { seed, script } = await (await fetch('/match')).json();
const world = createWorld(seed);
const monitor = createMonitor({ seed, keep: 120, about: navigator.userAgent });

/** By tick. */
const inputs = [[], []];
const checksums = [[], []];
let tick = 0;
let held = null;

addEventListener('keydown', ({ key }) => {
  if (key.startsWith('Arrow')) held = key.slice('Arrow'.length).toLowerCase();
});
addEventListener('keyup', () => (held = null));
new EventSource(`/messages/${1 - me}`).onmessage = ({ data }) => note(1 - me, JSON.parse(data));

for (let first = 1; first <= INPUT_DELAY; first++) sendInput(first);
const loop = setInterval(advance, TICK_MS);

function advance() {
  const desync = checksums[0].findIndex((sum, at) => sum && sum !== (checksums[1][at] ?? sum));
  if (desync >= 0) return reportDesync(desync);
  const input = inputs.map((own) => own[tick + 1]);
  if (input.includes(undefined)) return;
  tick++;
  step(world, input);
  send({ tick, checksum: monitor.step(input, world) });
  sendInput(tick + INPUT_DELAY);
  draw();
}

async function reportDesync(at) {
  clearInterval(loop);
  await fetch(`/dump/${me}`, { method: 'POST', body: monitor.dump() });
  say(`Desync at tick ${at}, noticed at tick ${tick}. The dump is in player-${me}.desync`);
}

function sendInput(at) {
  send({ tick: at, input: script[at - 1] ? script[at - 1][me] : held });
}

function send(message) {
  note(me, message);
  fetch(`/messages/${me}`, { method: 'POST', body: JSON.stringify(message) });
}

function note(player, { tick: at, input, checksum }) {
  if (checksum) checksums[player][at] = checksum;
  else inputs[player][at] = input;
}

function draw() {
  const context = document.querySelector('canvas').getContext('2d');
  const fill = ({ x, y }, colour, margin) => {
    context.fillStyle = colour;
    context.fillRect(x * CELL + margin, y * CELL + margin, CELL - 2 * margin, CELL - 2 * margin);
  };
  context.reset();
  for (const gem of world.gems) fill(gem, '#fe5', 14);
  for (const [index, player] of world.players.entries())
    fill(player, COLOURS[index], 2 + 6 * index);
  say(`${world.players.map(({ score }) => score).join(' : ')} at tick ${tick}`);
}

function say(text) {
  document.querySelector('p').textContent = text;
}
