import pLimit from 'p-limit';
import type { Bundle } from '../../../harness/build/bundle.ts';
import type { RunRequest } from '../../../harness/probe/protocol.ts';
import { PlatformError, type Channel, type PlatformContext, type Session } from '../../platform.ts';
import { checkPageCpu, checkWebViewAbi } from '../abi.ts';
import type { ChosenDevice } from '../adb/choose.ts';
import type { Device } from '../adb/device.ts';
import { pointToLog, saveLog } from '../logs.ts';
import { untilAborted, withDeadline } from '../wait.ts';
import { App } from './app.ts';
import { PageLost } from './devtools.ts';
import { installApp } from './install.ts';
import { findWebView } from './package.ts';
import { checkAppHolds, inspectApp, loadStartPage, runInFreshPage } from './page.ts';

const LOGCAT_LINES = 2000;
const LEAVE_PAGE_DEADLINE_MS = 5000;

/** Installs and starts the app. After a run that fails, the app is stopped, and the next run starts it again. */
export async function openWebViewSession(chosen: ChosenDevice, getApk: () => Promise<string>, waitMs: number, context: PlatformContext): Promise<Session> {
  const { device, abi, identity } = chosen;
  const webView = await findWebView(device);
  checkWebViewAbi(abi, device.serial, webView);
  const apk = await getApk();
  const app = new App(device, waitMs);
  let failureCount = 0;
  const orStopApp = <Result>(work: () => Promise<Result>): Promise<Result> => work().catch(async (error: unknown) => {
    const cause = error instanceof PageLost ? await app.explain(error) : error;
    const log = await saveLogcat(device, ++failureCount, context);
    await app.stop();
    throw cause instanceof PlatformError ? pointToLog(cause, log) : cause;
  });

  const contents = await orStopApp(async () => {
    await installApp(device, apk, context.tempFolder);
    const inspecting = inspectApp(await app.connect(context.signal), context.signal);
    const seen = await untilAborted(withDeadline(inspecting, waitMs, app.silence()), context.signal);
    checkPageCpu(abi, device.serial, seen.nanBits);
    return seen.contents;
  });

  const run = async (bundle: Bundle, request: RunRequest, channel: Channel): Promise<void> => {
    if (channel.signal.aborted) return;
    checkAppHolds(contents, bundle);
    await orStopApp(async () => {
      const page = await app.connect(channel.signal);
      await untilAborted(runInFreshPage(page, bundle, request, channel), channel.signal);
      const leaving = withDeadline(loadStartPage(page, channel.signal), LEAVE_PAGE_DEADLINE_MS, app.silence());
      await untilAborted(leaving, channel.signal).catch(() => app.stop());
    });
  };
  const oneAtATime = pLimit(1);
  return {
    identity: { ...identity, runtime: `WebView ${webView.version}`, details: { ...identity.details, webview: webView.name } },
    run: (...args) => oneAtATime(run, ...args),
    close: () => app.stop(),
  };
}

async function saveLogcat(device: Device, number: number, { reportsFolder, signal }: PlatformContext): Promise<string | undefined> {
  if (signal.aborted) return undefined;
  // `adb logcat` would wait for a device that has gone.
  const text = await device.forCleanUp().read('logcat', '-d', '-t', String(LOGCAT_LINES)).catch(() => undefined);
  return text === undefined ? undefined : saveLog(reportsFolder, `logcat-${device.serial}-${number}.txt`, text);
}
