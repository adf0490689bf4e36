import * as z from 'zod/mini';
import { launchBrowser } from '../browser/launch.ts';
import { openBrowserSession } from '../browser/session.ts';
import type { CreatePlatform } from '../platform.ts';
import { parseSettings } from '../settings.ts';
import { findChromium, INSTALL_CHROMIUM } from './find.ts';
import { chromiumFlags } from './flags.ts';

const createChromium: CreatePlatform = (name, settings, projectRoot) => {
  const { path } = parseSettings(name, { path: z.optional(z.string()) }, settings);
  return {
    name,
    capabilities: ['canvas', 'input', 'locale'],
    async open(context) {
      const executablePath = findChromium(path, projectRoot);
      return openBrowserSession({
        // Over a pipe, the browser opens no port, and ends when this process does.
        launch: () => launchBrowser({ executablePath, pipe: true, args: chromiumFlags() }, context, `Check that it runs by itself. ${INSTALL_CHROMIUM}`),
        identify: async (browser) => (
          { platform: name, os: process.platform, arch: process.arch, runtime: (await browser.version()).replace(/^.*\//, 'Chromium ') }
        ),
      });
    },
  };
};

export default createChromium;
