import { PlatformError, RunInterrupted } from '../../../../harness/contract/errors.ts';
import type { Device } from '../adb/device.ts';
import { parseDevToolsSocket, parsePids, parsePort, parseStartFailure } from '../adb/parse.ts';
import { APP_ID, ORIGIN } from '../app/layout.ts';
import { oneLine } from '../one-line.ts';
import { poll } from '../poll.ts';
import { DevToolsPage, PageLost } from './devtools.ts';

const KEYCODE_WAKEUP = '224';
/** For a recreated activity to show its page. */
const RECREATE_MS = 10_000;
const UNLOCK = 'Unlock the device and leave the app in front, since Android freezes it otherwise.';
const USE_PREPARED = 'Use a debug APK of the app that `samesim android prepare` makes.';

/** The installed app: starts it, reaches its page, and stops it. */
export class App {
  private readonly device: Device;
  private readonly waitMs: number;
  private page: DevToolsPage | undefined;
  private port: number | undefined;
  private isStarted = false;

  constructor(device: Device, waitMs: number) {
    this.device = device;
    this.waitMs = waitMs;
  }

  /** Starts the app if it is not running. After a failure, call `stop`. */
  async connect(signal: AbortSignal): Promise<DevToolsPage> {
    if (this.page) return this.page;
    const device = this.device.within({ signal });
    await this.start(device);
    const socket = await poll(() => findSocket(device), this.waitMs, signal);
    if (socket === undefined) throw await this.noSocket(device);
    const port = await this.forward(socket);
    const page = await poll(
      async () => {
        const found = await DevToolsPage.find(port, ORIGIN, this.waitMs, signal);
        if (!found && (await isGone(device))) throw new PageLost(false);
        return found;
      },
      this.waitMs,
      signal,
    );
    if (!page) throw this.silence();
    this.page = page;
    return page;
  }

  /** It never rejects: the device may be gone, and its forwards with it. */
  async stop(): Promise<void> {
    const { page, port, isStarted } = this;
    [this.page, this.port, this.isStarted] = [undefined, undefined, false];
    page?.close();
    const device = this.device.forCleanUp();
    await Promise.allSettled(
      [
        port !== undefined && device.adb('forward', '--remove', `tcp:${port}`),
        isStarted && device.shell('am', 'force-stop', APP_ID),
      ].filter((step) => step !== false),
    );
  }

  /** A frozen app still has its socket and accepts connections. */
  silence(): PlatformError {
    return new PlatformError(
      `the app on ${this.device.serial} did not answer within ${this.waitMs / 1000} s`,
      UNLOCK,
    );
  }

  /** Tells a crash, a recreated activity and a lost device apart, which look alike from this end. */
  async explain({ hasCrashed }: PageLost, signal: AbortSignal): Promise<PlatformError> {
    const { serial } = this.device;
    const remedy = 'Most likely it ran out of memory. Close other apps, or make the scene smaller.';
    if (hasCrashed) return new PlatformError(`the WebView's renderer crashed on ${serial}`, remedy);
    try {
      if (await this.wasRecreated(signal))
        return new RunInterrupted(
          `the app's activity was recreated on ${serial}`,
          'A change of font size, display or theme does that. Leave the device alone, and run again.',
        );
      // When its renderer dies, a WebView takes the whole app with it.
      if (await isGone(this.device))
        return new PlatformError(
          `the app died on ${serial}, as it does when its renderer crashes`,
          remedy,
        );
    } catch (error) {
      if (error instanceof PlatformError) return error;
    }
    return new PlatformError(
      `the connection to the app on ${serial} closed`,
      'Check the cable, and that no other samesim command uses the device.',
    );
  }

  /** The forward leads to one process, so another WebView behind it belongs to a new activity. */
  private async wasRecreated(signal: AbortSignal): Promise<boolean> {
    const { page, port } = this;
    if (!page || port === undefined) return false;
    const waitMs = Math.min(RECREATE_MS, this.waitMs);
    const look = async (): Promise<boolean | undefined> => {
      const found = await DevToolsPage.find(port, ORIGIN, waitMs, signal);
      found?.close();
      if (found && found.address !== page.address) return true;
      return (await isGone(this.device)) ? false : undefined;
    };
    return (await poll(look, waitMs, signal)) ?? false;
  }

  private async start(device: Device): Promise<void> {
    // Neither gets past a PIN, and the app may run without them.
    await device.shell('input', 'keyevent', KEYCODE_WAKEUP);
    await device.shell('wm', 'dismiss-keyguard');
    await device.read('am', 'force-stop', APP_ID);
    this.isStarted = true;
    const { exitCode, output } = await device.shell(
      'am',
      'start',
      '-W',
      '-n',
      `${APP_ID}/.MainActivity`,
    );
    const failure = parseStartFailure(output) ?? (exitCode === 0 ? undefined : output);
    if (failure === undefined) return;
    throw new PlatformError(
      `the app did not start on ${device.serial}: ${oneLine(failure)}`,
      `Unlock the device. ${USE_PREPARED}`,
    );
  }

  private async noSocket(device: Device): Promise<PlatformError> {
    if (await isGone(device))
      return new PlatformError(
        `the app closed as it started on ${device.serial}`,
        'Look for its crash in the log.',
      );
    return new PlatformError(
      `the app on ${device.serial} opened no DevTools socket within ${this.waitMs / 1000} s`,
      USE_PREPARED,
    );
  }

  private async forward(socket: string): Promise<number> {
    // Ctrl-C must not come between the making of a forward and the noting of its port.
    const { stdout, output } = await this.device
      .within({ signal: undefined })
      .adb('forward', 'tcp:0', `localabstract:${socket}`);
    this.port = parsePort(stdout);
    if (this.port !== undefined) return this.port;
    throw new PlatformError(
      `adb forwarded no port to ${this.device.serial}: ${oneLine(output)}`,
      'Run `adb kill-server`, or update adb.',
    );
  }
}

async function findSocket(device: Device): Promise<string | undefined> {
  const pids = await pidsOf(device);
  return pids.length === 0
    ? undefined
    : parseDevToolsSocket(await device.read('cat', '/proc/net/unix'), pids);
}

async function isGone(device: Device): Promise<boolean> {
  return (await pidsOf(device)).length === 0;
}

async function pidsOf(device: Device): Promise<string[]> {
  return parsePids((await device.shell('pidof', APP_ID)).stdout);
}
