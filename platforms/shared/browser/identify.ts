import type { Browser, Page } from 'puppeteer-core';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Identity } from '../../../harness/contract/platform.ts';
import { withDeadline, type Deadline } from '../../../harness/system/deadline.ts';
import { IS_X86, localArch } from '../process/cpu.ts';

const ANSWER_DEADLINE_MS = 120_000;
const REMEDY = 'Check that it runs by itself.';
const SYSTEMS: [RegExp, string][] = [
  [/^Win/, 'win32'],
  [/^Mac/, 'darwin'],
  [/^Linux/, 'linux'],
];

/** For a browser that samesim has just started, in its first page. */
export function identifyLocal(platform: string, browser: Browser): Promise<Identity> {
  return withDeadline(answerDeadline(), async () => {
    const isX86 = (await (await firstPage(browser)).evaluate(IS_X86)) as boolean;
    return {
      platform,
      os: process.platform,
      arch: localArch(isX86),
      runtime: await runtimeOf(browser),
    };
  });
}

/** For someone else's browser, whose own pages are left alone. What a browser says of its CPU is frozen, so only the family is known. */
export function identifyRemote(platform: string, browser: Browser): Promise<Identity> {
  return withDeadline(answerDeadline(), async () => {
    const context = await browser.createBrowserContext();
    try {
      const [isX86, system] = (await (
        await context.newPage()
      ).evaluate(`[${IS_X86}, navigator.platform]`)) as [boolean, string];
      const os = SYSTEMS.find(([pattern]) => pattern.test(system))?.[1] ?? 'unknown';
      return { platform, os, arch: isX86 ? 'x86' : 'non-x86', runtime: await runtimeOf(browser) };
    } finally {
      await context.close();
    }
  });
}

export async function firstPage(browser: Browser): Promise<Page> {
  const target = await browser.waitForTarget((candidate) => String(candidate.type()) === 'page', {
    timeout: ANSWER_DEADLINE_MS,
  });
  const page = await target.page();
  if (page === null) throw new PlatformError('the browser opened no page', REMEDY);
  return page;
}

async function runtimeOf(browser: Browser): Promise<string> {
  const [product = '', version] = (await browser.version()).split('/');
  return `${/firefox/i.test(product) ? 'Firefox' : 'Chromium'} ${version}`;
}

function answerDeadline(): Deadline {
  const timeoutError = new PlatformError(
    `the browser did not answer within ${ANSWER_DEADLINE_MS / 1000} s`,
    REMEDY,
  );
  return { timeoutMs: ANSWER_DEADLINE_MS, timeoutError };
}
