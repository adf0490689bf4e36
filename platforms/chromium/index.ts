import { openEndpointConnection } from '../shared/browser/endpoint.ts';
import { overrideLocale } from '../shared/browser/locale.ts';
import { openBrowserConnection } from '../shared/browser/connection.ts';
import { parseBrowserSettings } from '../shared/browser/settings.ts';
import type { CreatePlatform } from '../../harness/contract/platform.ts';
import { chromiumDriver } from './driver.ts';

const createChromium: CreatePlatform = (name, settings, projectRoot) => {
  const { path, endpoint } = parseBrowserSettings(name, settings, ['ws', 'wss', 'http', 'https']);
  return {
    name,
    targets: ['browser', 'emscripten', 'wasm32'],
    capabilities: ['canvas', 'input', 'locale'],
    async open(context) {
      if (endpoint)
        return openEndpointConnection(
          { name, url: endpoint, protocol: 'cdp', pinLocale: overrideLocale },
          context.signal,
        );
      return openBrowserConnection(chromiumDriver(name, path, projectRoot, context));
    },
  };
};

export default createChromium;
