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

const DESYNC_STEP = 8;

// docs/guides/player-desync.md goes on from the stored dumps to the line, and pages.slow.js follows it.
testWith('chromium', 'firefox')(
  'two browsers meet the desync, and send the dumps that the example stores',
  async (t) => {
    const project = createProject(t, { 'package.json': { type: 'module' } });
    project.copy('examples/lockstep', '.');
    mkdirSync(project.path('node_modules'));
    symlinkSync(repository, project.path('node_modules/samesim'), 'junction');
    // The scene's own game does not meet the fault.
    t.is((await project.json(['verify', '--platform', 'node'])).scene.verdict, 'match');

    const { seed, steps } = readDump(project, 'dumps/player-0.desync');
    const replay = [{ format: 1 }, ...steps.map(([, input]) => input)];
    project.write('match.jsonl', replay.map((line) => JSON.stringify(line)).join('\n'));

    for (const status of await playMatch(t, project, seed, 'match.jsonl'))
      t.regex(status, new RegExp(`^Desync at tick ${DESYNC_STEP},`));

    for (const name of ['player-0.desync', 'player-1.desync'])
      t.deepEqual(readDump(project, name), readDump(project, `dumps/${name}`));
    const { report } = await project.json(['diff', 'player-0.desync', 'player-1.desync']);
    t.like(report.divergence, { kind: 'simulation', step: DESYNC_STEP, path: 'players[0].score' });
  },
);

/** The seed, and each step's checksum and input up to the desync. How far a page plays on varies. */
function readDump(project, file) {
  const lines = project.read(file).split('\n', 1 + DESYNC_STEP);
  const [{ seed }, ...steps] = lines.map((line) => JSON.parse(line));
  return { seed, steps };
}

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
