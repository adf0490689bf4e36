import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, LaunchOptions } from 'puppeteer-core';
import { messageOf } from '../../harness/errors.ts';
import { PlatformError, type PlatformContext } from '../platform.ts';
import { cleanEnvironment } from '../process/environment.ts';

const LAUNCH_DEADLINE_MS = 120_000;

/** Starts a headless browser that keeps all its files in the command's temporary folder. */
export async function launchBrowser(options: LaunchOptions & { executablePath: string }, context: PlatformContext, remedy: string): Promise<Browser> {
  const { launch } = await import('puppeteer-core');
  const userDataDir = mkdtempSync(join(context.tempFolder, 'profile-'));
  try {
    return await launch({
      userDataDir,
      env: cleanEnvironment({ TMPDIR: context.tempFolder, XDG_CONFIG_HOME: userDataDir, XDG_CACHE_HOME: userDataDir }),
      timeout: LAUNCH_DEADLINE_MS,
      // A run is one long call, and its deadline is on progress.
      protocolTimeout: 0,
      networkEnabled: false,
      waitForInitialPage: false,
      signal: context.signal,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      ...options,
    });
  } catch (error) {
    throw new PlatformError(`${options.executablePath} did not start: ${messageOf(error).split('\n')[0]}`, remedy);
  }
}
