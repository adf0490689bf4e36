import type { Bundle } from '../../../../harness/build/bundle.ts';
import type { RunRequest } from '../../../../harness/probe/protocol.ts';
import { PlatformError, type Channel, type PlatformContext, type Session } from '../../../platform.ts';
import { checkPageCpu, checkWebViewAbi } from '../abi.ts';
import type { ChosenDevice } from '../adb/choose.ts';
import { pointToLog, saveLogcat } from '../logs.ts';
import { untilAborted, withDeadline } from '../wait.ts';
import { App } from './app.ts';
import { PageLost, type DevToolsPage } from './devtools.ts';
import { installApp } from './install.ts';
import { findWebView } from './package.ts';
import { checkAppHolds, inspectApp, loadStartPage, runInFreshPage } from './page.ts';
import { Turns } from './device-lock.ts';

const LEAVE_PAGE_DEADLINE_MS = 5000;

/** Installs and starts the app. After a run that fails, the app is stopped, and the next run starts it again. */
export async function openWebViewSession(
  { device, abi, identity }: ChosenDevice,
  getApk: () => Promise<string>,
  waitMs: number,
  context: PlatformContext,
): Promise<Session> {
  const webView = await findWebView(device);
  checkWebViewAbi(abi, device.serial, webView);
  const apk = await getApk();
  const app = new App(device, waitMs);
  const turns = Turns.on(device.serial);
  const withPage = <Result>(signal: AbortSignal, work: (page: DevToolsPage) => Promise<Result>): Promise<Result> => turns.take(async () => {
    signal.throwIfAborted();
    try {
      await turns.hold(app, () => installApp(device.within({ signal }), apk));
      return await work(await app.connect(signal));
    } catch (error) {
      const cause = error instanceof PageLost ? await app.explain(error) : error;
      const log = await saveLogcat(device, context);
      await app.stop();
      throw cause instanceof PlatformError ? pointToLog(cause, log) : cause;
    }
  });

  const contents = await withPage(context.signal, async (page) => {
    const seen = await untilAborted(withDeadline(inspectApp(page, context.signal), waitMs, app.silence()), context.signal);
    checkPageCpu(abi, device.serial, seen.nanBits);
    return seen.contents;
  });

  const run = async (bundle: Bundle, request: RunRequest, channel: Channel): Promise<void> => {
    checkAppHolds(contents, bundle);
    await withPage(channel.signal, async (page) => {
      await untilAborted(runInFreshPage(page, bundle, request, channel), channel.signal);
      const leaving = withDeadline(loadStartPage(page, channel.signal), LEAVE_PAGE_DEADLINE_MS, app.silence());
      await untilAborted(leaving, channel.signal).catch(() => app.stop());
    });
  };
  return {
    identity: { ...identity, runtime: `WebView ${webView.version}`, details: { ...identity.details, webview: webView.name } },
    run,
    close: () => turns.take(() => app.stop()),
  };
}
