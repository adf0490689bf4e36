import { identifyLocal } from '../shared/browser/identify.ts';
import { launchBrowser } from '../shared/browser/launch.ts';
import type { BrowserDriver } from '../shared/browser/connection.ts';
import type { PlatformContext } from '../../harness/contract/platform.ts';
import { findChromium, INSTALL_CHROMIUM } from './find.ts';
import { chromiumFlags } from './flags.ts';

/** Drives the Chromium that is installed on this machine. */
export function chromiumDriver(
  name: string,
  path: string | undefined,
  projectRoot: string,
  context: PlatformContext,
): BrowserDriver {
  const executablePath = findChromium(path, projectRoot);
  const remedy = `Check that it runs by itself. ${INSTALL_CHROMIUM}`;
  return {
    // Over a pipe, the browser opens no port.
    launch: (proxyPort) =>
      launchBrowser(
        { executablePath, pipe: true, args: chromiumFlags(proxyPort) },
        context,
        remedy,
      ),
    identify: (browser) => identifyLocal(name, browser),
  };
}
