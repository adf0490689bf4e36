import test from 'ava';
import { createProject } from '../support/project.js';

const cards = (suit, keys = '') => `export default { steps: [5, 10], ${keys} create() {
  const players = ['ann', 'bo', 'cy'].map((name) => ({ name, hand: [{ rank: 7, suit: 'clubs' }] }));
  const game = { turn: 0, players, onWin() {} };
  return {
    step() { if (++game.turn === 3) players[2].hand[0].suit = ${suit}; },
    state: () => game,
  };
} };`;

test('a baseline holds the state, even under mm, and a report carries it', async (t) => {
  const write = (suit) => project.write('scenes/cards.scene.js', cards(suit, "layout: 'mm',"));
  const project = createProject(t, { 'samesim.config.json': { platforms: ['node'] } });
  write("'hearts'");
  await project.run(['rebaseline', '--reason', 'first']);
  const before = project.readJson('baselines/cards.json').stamps[1].state;

  write("'spades'");
  const { exitCode, stdout } = await project.run(['verify']);
  t.is(exitCode, 1);
  t.regex(stdout, /at step 5: state \w{16} -> \w{16}/);
  t.regex(stdout, /1 value that cannot be hashed.*onWin/);
  t.notRegex(project.read('reports/report.html'), /0 entities/);

  const stored = await project.run([
    'rebaseline',
    '--from',
    'reports/report.json',
    '--reason',
    'x',
  ]);
  const after = project.readJson('baselines/cards.json').stamps[1].state;
  t.regex(after, /^\w{16}$/);
  t.true(stored.stdout.includes(`state ${before} -> ${after}`), stored.all);
});

test('explain names the path, and the page shows the tree', async (t) => {
  const suit =
    "new Intl.DateTimeFormat().resolvedOptions().locale.startsWith('en') ? 'hearts' : 'spades'";
  const project = createProject(t, { 'scenes/cards.scene.js': cards(suit) });
  const { stdout } = await project.run([
    'explain',
    'cards',
    '--platform',
    'node',
    '--variation',
    'locale',
  ]);
  t.true(stdout.includes('players[2].hand[0].suit: "hearts" against "spades"'), stdout);
  const { divergence } = project.readJson('reports/report.json').scenes[0];
  t.like(divergence, {
    step: 3,
    path: 'players[2].hand[0].suit',
    values: ['"hearts"', '"spades"'],
  });
  t.regex(project.read('reports/report.html'), /suit <span class="tag">first difference/);
});
