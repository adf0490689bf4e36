import { identifyLocal } from '../shared/browser/identify.ts';
import { launchBrowser } from '../shared/browser/launch.ts';
import type { BrowserDriver } from '../shared/browser/connection.ts';
import type { PlatformContext } from '../../harness/contract/platform.ts';
import { findChromium, INSTALL_CHROMIUM } from './find.ts';
import { chromiumFlags } from './flags.ts';

/** A window that no run uses, and a process that every request passes through, cost more than a small scene does. */
const LEAN_FLAGS = ['--no-startup-window', '--enable-features=NetworkServiceInProcess2'];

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
        { executablePath, pipe: true, args: [...chromiumFlags(proxyPort), ...LEAN_FLAGS] },
        context,
        remedy,
      ),
    identify: (browser) => identifyLocal(name, browser),
    startsEmpty: true,
  };
}
