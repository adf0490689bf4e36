import { identifyLocal } from '../shared/browser/identify.ts';
import { launchBrowser } from '../shared/browser/launch.ts';
import { openBrowserConnection } from '../shared/browser/connection.ts';
import { chromiumDriver } from '../chromium/driver.ts';
import { chromiumFlags } from '../chromium/flags.ts';
import type { CreatePlatform } from '../../harness/contract/platform.ts';
import { confirmArch } from '../shared/qemu/confirm.ts';
import { findEmulated } from '../shared/qemu/find.ts';
import { installAdvice, ROOT_CHROMIUM } from '../shared/qemu/guests.ts';
import { guestInstaller } from '../shared/qemu/installer.ts';
import { parseSettings } from '../shared/settings.ts';
import { openOneRunConnection } from './connection.ts';

const QEMU_FLAGS = [
  // Chromium starts its other processes without QEMU, and they are not programs for this CPU.
  '--single-process',
  '--no-zygote',
  '--no-sandbox',
  // With a larger heap V8 remaps its built-ins in a way that QEMU loses track of, and the first WASM call segfaults.
  '--js-flags=--max-old-space-size=1024',
];

const createChromiumArm64: CreatePlatform = (name, settings, projectRoot) => {
  parseSettings(name, {}, settings);
  return {
    name,
    targets: ['browser', 'emscripten', 'wasm32'],
    capabilities: ['canvas', 'input', 'locale'],
    installer: guestInstaller('arm64'),
    async open(context) {
      if (process.arch === 'arm64') {
        const native = chromiumDriver(name, undefined, projectRoot, context);
        return openBrowserConnection({
          ...native,
          identify: async (browser) => confirmArch('arm64', await native.identify(browser)),
        });
      }
      const { command, title, file } = await findEmulated('arm64', ROOT_CHROMIUM);
      const options = {
        prefix: command,
        executablePath: file,
        headless: 'shell',
        pipe: true,
      } as const;
      return openBrowserConnection(
        {
          launch: (proxyPort) =>
            launchBrowser(
              { ...options, args: [...chromiumFlags(proxyPort), ...QEMU_FLAGS] },
              context,
              installAdvice('arm64'),
            ),
          identify: async (browser) =>
            confirmArch('arm64', { ...(await identifyLocal(name, browser)), emulated: title }),
        },
        openOneRunConnection,
      );
    },
  };
};

export default createChromiumArm64;
