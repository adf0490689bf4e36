import { launchBrowser } from '../../platforms/shared/browser/launch.ts';
import { closeBrowser } from '../../platforms/shared/browser/close.ts';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { findFirefox } from '../../platforms/firefox/find.ts';
import { firefoxPreferences } from '../../platforms/firefox/preferences.ts';
import { tempFolder } from '../support/project.js';
import {
  checkAll,
  checkCanvasAndInput,
  checkNoNavigation,
  checkSurroundings,
  checkThrow,
  checkWorkerOfOwnScript,
  FOREIGN_ENVIRONMENT,
} from './contract.js';
import { checkServedFiles } from './served-files.js';
import { descendants, listen, openPlatform, testWith } from './support.js';

Object.assign(process.env, FOREIGN_ENVIRONMENT);

const PAGE_PROCESS = { chromium: /--type=renderer/, firefox: /-contentproc .* tab $/ };

for (const kind of ['chromium', 'firefox']) {
  testWith(kind, 'linux')(
    `${kind} keeps the contract, and outlives the death of a page`,
    async (t) => {
      const platform = await openPlatform(t, kind);
      t.like(platform.identity, {
        platform: kind,
        os: process.platform,
        arch: process.arch,
        emulated: undefined,
      });
      t.regex(platform.identity.runtime, new RegExp(`^${kind} \\d+\\.\\d`, 'i'));
      await checkAll(t, platform);
      await checkNoNavigation(t, platform);
      await checkCanvasAndInput(t, platform);

      const stop = await platform.hang();
      for (const { pid, command } of descendants(process.pid))
        if (PAGE_PROCESS[kind].test(command)) process.kill(pid, 'SIGKILL');
      await t.throwsAsync(stop.running, {
        message: /^the page crashed, most likely because it ran out of memory/,
      });
      await checkSurroundings(t, platform);
    },
  );

  testWith(kind)(
    `${kind} runs through an endpoint, with no way to our files or ports, and is left running`,
    async (t) => {
      // The browser's only way out is a port that hangs up.
      const { port } = await listen(t);
      const options =
        kind === 'chromium'
          ? { executablePath: findChromium(undefined, '.'), args: chromiumFlags(port) }
          : {
              executablePath: findFirefox(undefined, '.'),
              browser: 'firefox',
              extraPrefsFirefox: firefoxPreferences(port),
            };
      const context = { tempFolder: tempFolder(t), signal: new AbortController().signal };
      const browser = await launchBrowser({ ...options, env: FOREIGN_ENVIRONMENT }, context, '');
      t.teardown(() => closeBrowser(browser));
      const endpoint =
        kind === 'chromium' ? `http://${new URL(browser.wsEndpoint()).host}` : browser.wsEndpoint();
      // Firefox has one session at a time.
      await browser.disconnect();

      const platform = await openPlatform(t, kind, { endpoint });
      t.like(platform.identity, {
        platform: 'named',
        os: process.platform,
        arch: process.arch === 'x64' ? 'x86' : 'non-x86',
      });
      await checkSurroundings(t, platform);
      await checkThrow(t, platform);
      await checkServedFiles(t, platform);
      await checkWorkerOfOwnScript(t, platform);
      await platform.close();
      t.is(browser.process().exitCode ?? browser.process().signalCode, null);
    },
  );
}

testWith('chromium', 'linux')(
  'a browser that dies fails its run, and the next run gets a new one',
  async (t) => {
    const platform = await openPlatform(t, 'chromium');
    const stop = await platform.hang();
    process.kill(
      descendants(process.pid).find(({ command }) => command.includes('--remote-debugging-pipe'))
        .pid,
      'SIGKILL',
    );
    await t.throwsAsync(stop.running, {
      message: /^the (browser died during the run|page crashed)/,
    });
    await checkSurroundings(t, platform);
  },
);
