import { mkdtemp, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Browser, LaunchOptions } from 'puppeteer-core';
import { withDeadline } from '../../../harness/system/deadline.ts';
import { messageOf } from '../../../harness/system/errors.ts';
import type { PlatformContext } from '../../../harness/contract/platform.ts';
import { cleanEnvironment, localeVariables } from '../../../harness/system/environment.ts';
import { removeFolder } from '../../../harness/system/folders.ts';
import { loadPuppeteer } from './puppeteer.ts';
import { createSnapFolder } from './snap.ts';
import { startFailure } from './start-failure.ts';

const LAUNCH_DEADLINE_MS = 120_000;

/**
 * Becomes the browser, and leaves a process that kills their whole group when standard input ends. That happens when the browser
 * exits or this process dies, even by SIGKILL. Descriptors 3 and 4 are Chromium's pipe.
 */
const LIFELINE =
  'exec 9<&0; (read -r _ <&9; kill -9 0) >/dev/null 2>&1 3<&- 4<&- & exec "$@" </dev/null 9<&-';

const STDERR_FILE = 'stderr.txt';

/**
 * Chromium makes a socket in TMPDIR, and a socket's path has room for about 100 bytes: a relative one always fits.
 * `$0` is the profile.
 */
const IN_PROFILE = 'cd "$0" || exit; export TMPDIR=.;';

/** Over a pipe, Puppeteer drops what the browser prints. */
const KEEP_STDERR = `exec 2>"$0/${STDERR_FILE}";`;

export type BrowserOptions = LaunchOptions & {
  executablePath: string;
  /** The command that runs `executablePath`, such as an emulator. Not on Windows. */
  prefix?: readonly string[];
};

type LaunchContext = Pick<PlatformContext, 'tempFolder' | 'signal'>;

/** Starts a headless browser that keeps all its files in the command's temporary folder, or in one that goes when a snap ends. */
export async function launchBrowser(
  options: BrowserOptions,
  context: LaunchContext,
  remedy: string,
): Promise<Browser> {
  const snapFolder = createSnapFolder(options.executablePath);
  if (snapFolder === undefined) return launchIn(options, context, remedy);
  try {
    const browser = await launchIn(options, { ...context, tempFolder: snapFolder }, remedy);
    browser.process()?.once('exit', () => removeFolder(snapFolder));
    return browser;
  } catch (error) {
    removeFolder(snapFolder);
    throw error;
  }
}

async function launchIn(
  { prefix = [], ...given }: BrowserOptions,
  context: LaunchContext,
  remedy: string,
): Promise<Browser> {
  const { launch: start, defaultArgs } = loadPuppeteer();
  // If the signal ends a browser that has just answered, Puppeteer's launch never settles.
  const launch = (all: LaunchOptions): Promise<Browser> =>
    withDeadline({ timeoutMs: LAUNCH_DEADLINE_MS, signal: context.signal }, () => start(all));
  const userDataDir = await mkdtemp(resolve(context.tempFolder, 'profile-'));
  const folders = {
    TMPDIR: context.tempFolder,
    XDG_CONFIG_HOME: userDataDir,
    XDG_CACHE_HOME: userDataDir,
  };
  const options: LaunchOptions = {
    browser: 'chrome',
    userDataDir,
    timeout: LAUNCH_DEADLINE_MS,
    // A run is one long call, and its deadline is on progress.
    protocolTimeout: 0,
    networkEnabled: false,
    issuesEnabled: false,
    waitForInitialPage: false,
    signal: context.signal,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    ...given,
    env: {
      ...cleanEnvironment({
        ...folders,
        ...localeVariables(),
        ...(process.platform === 'linux' && { HOME: userDataDir }),
      }),
      ...given.env,
    },
  };
  try {
    if (process.platform === 'win32') return quietPipes(await launch(options));
    const script = [
      options.pipe ? KEEP_STDERR : '',
      options.browser === 'chrome' ? IN_PROFILE : '',
      LIFELINE,
    ].join(' ');
    const args = [
      '-c',
      script,
      userDataDir,
      ...prefix,
      given.executablePath,
      ...defaultArgs(options),
    ];
    return quietPipes(
      await launch({ ...options, executablePath: '/bin/sh', ignoreDefaultArgs: true, args }),
    );
  } catch (error) {
    const stderr = await readFile(join(userDataDir, STDERR_FILE), 'utf8').catch(() => '');
    throw startFailure(given.executablePath, stderr.trim() || messageOf(error), remedy);
  }
}

/** A browser that ends with messages unread resets its pipe, after Puppeteer has stopped listening for errors there. */
function quietPipes(browser: Browser): Browser {
  for (const stream of browser.process()?.stdio ?? []) stream?.on('error', () => {});
  return browser;
}
