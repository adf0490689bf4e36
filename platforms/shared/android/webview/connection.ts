import type { ModuleArtifact } from '../../../../harness/contract/artifact.ts';
import { PlatformError, RunInterrupted } from '../../../../harness/contract/errors.ts';
import type {
  Channel,
  Connection,
  PlatformContext,
} from '../../../../harness/contract/platform.ts';
import type { RunSpec } from '../../../../harness/contract/run.ts';
import { withDeadline } from '../../../../harness/system/deadline.ts';
import { checkPageCpu } from '../abi.ts';
import type { ChosenDevice } from '../adb/choose.ts';
import { pointToLog, saveLogcat } from '../logs.ts';
import { App } from './app.ts';
import { DeviceLock } from './device-lock.ts';
import { PageLost, type DevToolsPage } from './devtools.ts';
import { installApp } from './install.ts';
import type { WebViewPackage } from './package.ts';
import {
  checkAppHolds,
  inspectApp,
  loadStartPage,
  runInFreshPage,
  type InspectedApp,
} from './page.ts';

const LEAVE_PAGE_DEADLINE_MS = 5000;

/** Installs and starts the app. After a run that fails, the app is stopped, and the next run starts it again. */
export async function openWebViewConnection(
  { device, abi, identity, webView }: ChosenDevice & { webView: WebViewPackage },
  apk: string,
  waitMs: number,
  context: PlatformContext,
): Promise<Connection<ModuleArtifact>> {
  const app = new App(device, waitMs);
  const lock = DeviceLock.of(device.serial);
  const withPage = <Result>(
    signal: AbortSignal,
    work: (page: DevToolsPage) => Promise<Result>,
  ): Promise<Result> =>
    lock.run(async () => {
      signal.throwIfAborted();
      try {
        await lock.ensureInstalled(app, () => installApp(device.within({ signal }), apk));
        return await work(await app.connect(signal));
      } catch (error) {
        const cause = error instanceof PageLost ? await app.explain(error, signal) : error;
        const log = await saveLogcat(device, context);
        await app.stop();
        throw cause instanceof PlatformError ? pointToLog(cause, log) : cause;
      }
    });

  const inspect = async (page: DevToolsPage): Promise<InspectedApp> => {
    const deadline = { timeoutMs: waitMs, timeoutError: app.silence(), signal: context.signal };
    const seen = await withDeadline(deadline, (signal) => inspectApp(page, signal));
    checkPageCpu(abi, device.serial, seen.cpu);
    return seen;
  };
  // A device that has just booted is still applying its theme, which recreates activities.
  const { contents, locale, timeZone } = await withPage(context.signal, inspect).catch(
    (error: unknown) => {
      if (error instanceof RunInterrupted) return withPage(context.signal, inspect);
      throw error;
    },
  );

  const run = async (spec: RunSpec<ModuleArtifact>, channel: Channel): Promise<void> => {
    checkAppHolds(contents, spec.artifact);
    await withPage(channel.signal, async (page) => {
      await withDeadline({ signal: channel.signal }, () => runInFreshPage(page, spec, channel));
      const deadline = { timeoutMs: LEAVE_PAGE_DEADLINE_MS, signal: channel.signal };
      await withDeadline(deadline, (signal) => loadStartPage(page, signal)).catch(() => app.stop());
    });
  };
  return {
    identity: {
      ...identity,
      runtime: `WebView ${webView.version}`,
      details: { ...identity.details, 'time zone': timeZone, locale, webview: webView.name },
    },
    run,
    close: () => lock.run(() => app.stop()),
  };
}
