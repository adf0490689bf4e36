import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { execa } from 'execa';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { findFirefox } from '../../platforms/firefox/find.ts';
import { firefoxPreferences } from '../../platforms/firefox/preferences.ts';
import { closeBrowser } from '../../platforms/shared/browser/close.ts';
import { launchBrowser } from '../../platforms/shared/browser/launch.ts';
import { listen, testWith } from '../platforms/support.js';
import { createProject, repository, tempFolder } from '../support/project.js';

const FAULT = '(a.score < b.score ? -1 : 1)';

testWith('chromium', 'firefox')(
  'hunt finds the rare desync, two browsers meet it, and their dumps lead to its line',
  async (t) => {
    const project = createProject(t, { 'package.json': { type: 'module' } });
    project.copy('examples/lockstep', '.');
    mkdirSync(project.path('node_modules'));
    symlinkSync(repository, project.path('node_modules/samesim'), 'junction');
    const source = project.read('game.js');
    const line = source.split('\n').findIndex((text) => text.includes(FAULT)) + 1;
    t.is((await project.json(['verify'])).scene.verdict, 'match');

    // Most seeds take hundreds of games, and a longer game to shrink.
    const hunt = ['hunt', 'gems', '--tries', '5000', '--seed', '274'];
    const { exitCode, scene } = await project.json(hunt);
    const { seed, step, replay, verdict } = scene.found;
    t.deepEqual([exitCode, verdict], [1, 'diverged']);

    for (const status of await playMatch(t, project, seed, replay))
      t.regex(status, new RegExp(`^Desync at tick ${step},`));

    const dumps = ['player-0.desync', 'player-1.desync'];
    const { report } = await project.json(['diff', ...dumps, '--scene', 'gems']);
    t.like(report.divergence, { kind: 'simulation', step, path: 'players[0].score' });
    t.deepEqual(
      report.replays
        .filter(({ agrees }) => agrees)
        .map(({ platform, dump }) => `${platform} ${dump}`),
      ['node player-0.desync', 'chromium player-0.desync', 'firefox player-1.desync'],
    );
    t.like(report.explanation.scenes[0].divergence.cause, {
      kind: 'sort',
      site: `game.js:${line}`,
      proven: true,
    });

    project.write('game.js', source.replace(FAULT, 'a.score - b.score'));
    const cured = await project.json(['verify', '--scene-seed', String(seed), '--replay', replay]);
    t.is(cured.scene.verdict, 'agreed');
  },
);

/** Player 0 is in Chromium and player 1 in Firefox. Gives what each page says at the desync. */
async function playMatch(t, project, seed, replay) {
  const server = execa(process.execPath, ['server.js', String(seed), replay], {
    cwd: project.root,
    reject: false,
  });
  t.teardown(() => server.kill());
  const addresses = String(await once(server.stdout, 'data')).match(/http\S+/g);
  // Firefox's own traffic goes to a port that hangs up.
  const { port } = await listen(t);
  const extraPrefsFirefox = {
    ...firefoxPreferences(port),
    'network.proxy.allow_hijacking_localhost': false,
  };
  const browsers = [
    { executablePath: findChromium(undefined, '.'), args: chromiumFlags(), pipe: true },
    { executablePath: findFirefox(undefined, '.'), browser: 'firefox', extraPrefsFirefox },
  ];
  return Promise.all(
    browsers.map(async (options, player) => {
      const context = { tempFolder: tempFolder(t), signal: new AbortController().signal };
      const browser = await launchBrowser(options, context, '');
      t.teardown(() => closeBrowser(browser));
      const page = await browser.newPage();
      await page.goto(addresses[player], { timeout: 0 });
      const status = await page.waitForSelector('p::-p-text(Desync)', { timeout: 0 });
      return status.evaluate((element) => element.textContent);
    }),
  );
}
