// The stand-in's page with the app's real files. No adb is needed to reach it.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { esbuildBuilder } from '../../harness/build/esbuild/builder.ts';
import { attempt } from '../../harness/session/attempt.ts';
import { createOnce } from '../../harness/system/once.ts';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { ORIGIN } from '../../platforms/shared/android/app/layout.ts';
import { writeWebAssets } from '../../platforms/shared/android/app/web-assets.ts';
import { DevToolsPage } from '../../platforms/shared/android/webview/devtools.ts';
import { runInFreshPage } from '../../platforms/shared/android/webview/page.ts';
import { closeBrowser } from '../../platforms/shared/browser/close.ts';
import { launchBrowser } from '../../platforms/shared/browser/launch.ts';
import { fetchingCode, publicFiles, withPublicFiles } from '../platforms/served-files.js';
import { listen, testWith } from '../platforms/support.js';
import { counterScene, createProject, repository, tempFolder } from '../support/project.js';
import { openWebView } from './stand-in/webview.js';

const BRIDGE = 'node_modules/@capacitor/android/capacitor/src/main/assets/native-bridge.js';

const sceneFiles = (owner, other) => ({
  [`${owner}.js`]: `${fetchingCode(owner, [`/${other}.txt`])} postMessage(0);`,
  [`${owner}.scene.js`]: counterScene({
    top: `${fetchingCode(owner, [`/${other}.txt`])}
      const worker = new Worker(new URL('./${owner}.js', import.meta.url), { type: 'module' });
      await new Promise((resolve) => (worker.onmessage = resolve));`,
  }),
});

testWith('chromium')("a stand-in's page and its workers get only their own files", async (t) => {
  const project = createProject(t, { ...sceneFiles('one', 'two'), ...sceneFiles('two', 'one') });
  const { signal } = new AbortController();
  const context = { project, tempFolder: tempFolder(t), once: createOnce(), signal };
  const build = async (name) => {
    const scene = { name, file: `${name}.scene.js`, path: project.path(`${name}.scene.js`) };
    const { artifacts } = await esbuildBuilder.build({ scene, root: project.root, context });
    return withPublicFiles(artifacts.get('browser'), publicFiles(name));
  };
  const artifacts = [await build('one'), await build('two')];
  await writeWebAssets(project.path('public'), artifacts);
  project.write('native-bridge.js', readFileSync(join(repository, BRIDGE)));
  const read = (file) => (project.exists(file) ? readFileSync(project.path(file)) : undefined);

  const args = chromiumFlags((await listen(t)).port);
  const browser = await launchBrowser(
    { executablePath: findChromium(undefined, '.'), args },
    context,
    '',
  );
  t.teardown(() => closeBrowser(browser));
  const webView = await openWebView(browser, { read }, {});
  const forward = createServer(webView.connect).listen(0, '127.0.0.1');
  t.teardown(() => forward.close());
  await once(forward, 'listening');
  const page = await DevToolsPage.find(forward.address().port, ORIGIN, 60_000, signal);
  t.teardown(() => page.close());

  const connection = { run: (spec, channel) => runInFreshPage(page, spec, channel) };
  for (const artifact of artifacts) {
    const { failure } = await attempt(connection, { artifact }, { signal, timeoutMs: 60_000 });
    t.is(failure, undefined);
  }
});
