import type { Page } from 'puppeteer-core';
import { openEndpointConnection } from '../shared/browser/endpoint.ts';
import { identifyLocal } from '../shared/browser/identify.ts';
import { launchBrowser } from '../shared/browser/launch.ts';
import { openBrowserConnection } from '../shared/browser/connection.ts';
import { parseBrowserSettings } from '../shared/browser/settings.ts';
import type { CreatePlatform } from '../../harness/contract/platform.ts';
import { DEFAULT_LOCALE } from '../../harness/system/environment.ts';
import { findFirefox, INSTALL_FIREFOX } from './find.ts';
import { firefoxPreferences } from './preferences.ts';

const createFirefox: CreatePlatform = (name, settings, projectRoot) => {
  const { path, endpoint } = parseBrowserSettings(name, settings, ['ws', 'wss']);
  return {
    name,
    targets: ['browser', 'emscripten', 'wasm32'],
    capabilities: ['canvas', 'input'],
    async open(context) {
      if (endpoint)
        return openEndpointConnection(
          { name, url: endpoint, protocol: 'webDriverBiDi', pinLocale },
          context.signal,
        );
      const options = {
        browser: 'firefox',
        executablePath: findFirefox(path, projectRoot),
        env: { MOZ_CRASHREPORTER_DISABLE: '1' },
      } as const;
      const remedy = `Check that it runs by itself. ${INSTALL_FIREFOX}`;
      return openBrowserConnection({
        launch: (proxyPort) =>
          launchBrowser(
            { ...options, extraPrefsFirefox: firefoxPreferences(proxyPort) },
            context,
            remedy,
          ),
        identify: (browser) => identifyLocal(name, browser),
      });
    },
  };
};

export default createFirefox;

/** Puppeteer cannot set Firefox's language. */
function pinLocale(page: Page): Promise<void> {
  return page.emulateTimezone(DEFAULT_LOCALE.timeZone);
}
