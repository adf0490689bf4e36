import { connect } from './support.js';

const SOUND = 'ball.vy *= -0.9;';
const FAULTY = 'ball.vy *= -0.9 + Math.random() / 1e9;';

/** In a game with an installed samesim and the baseline of `init`'s scene: plants a fault, finds its line, and mends it there. */
export async function checkAgentLoop(t, game) {
  const { call } = await connect(t, game, { entry: game.path('node_modules/samesim/dist/cli.js') });
  game.write('scenes/bounce.scene.ts', game.read('scenes/bounce.scene.ts').replace(SOUND, FAULTY));
  t.like(await call('verify'), { ok: false, exitCode: 1, scenes: [{ verdict: 'flaky' }] });

  const { scenes } = await call('explain', { scene: 'bounce' });
  const [file, line] = scenes[0].divergence.cause.site.split(':');
  const lines = game.read(file).split('\n');
  t.is(lines[line - 1].trim(), FAULTY);
  game.write(file, lines.with(line - 1, SOUND).join('\n'));
  t.like(await call('verify'), { ok: true, scenes: [{ verdict: 'match', runs: 3 }] });

  t.regex((await call('docs_get', { page: 'reference/mcp' })).text, /^# The MCP server/);
  // Neither TypeScript nor ESLint is installed here.
  t.like(await call('check'), { ok: false, exitCode: 3 });
  t.like(await call('build'), { ok: false, exitCode: 3, scenes: [{ name: 'bounce' }] });
}
