import { openEndpointSession } from '../shared/browser/endpoint.ts';
import { overrideLocale } from '../shared/browser/locale.ts';
import { openBrowserSession } from '../shared/browser/session.ts';
import { parseBrowserSettings } from '../shared/browser/settings.ts';
import type { CreatePlatform } from '../platform.ts';
import { chromiumDriver } from './driver.ts';

const createChromium: CreatePlatform = (name, settings, projectRoot) => {
  const { path, endpoint } = parseBrowserSettings(name, settings, ['ws', 'wss', 'http', 'https']);
  return {
    name,
    capabilities: ['canvas', 'input', 'locale'],
    async open(context) {
      if (endpoint) return openEndpointSession({ name, url: endpoint, protocol: 'cdp', pinLocale: overrideLocale }, context.signal);
      return openBrowserSession(chromiumDriver(name, path, projectRoot, context));
    },
  };
};

export default createChromium;
