import pLimit, { type LimitFunction } from 'p-limit';
import type { App } from './app.ts';

const locks = new Map<string, DeviceLock>();

/**
 * A device holds one copy of the app, and several sessions may want it: two platforms can name one device,
 * and `explain` opens a platform again, for another build of the scene, while it is still open.
 */
export class DeviceLock {
  private readonly oneAtATime: LimitFunction = pLimit(1);
  private installed: App | undefined;

  static of(serial: string): DeviceLock {
    const lock = locks.get(serial) ?? new DeviceLock();
    locks.set(serial, lock);
    return lock;
  }

  /** Does `work` while nobody else uses the device. */
  run<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.oneAtATime(work);
  }

  /** Under the lock, makes sure that it is `app` that the device holds. */
  async ensureInstalled(app: App, install: () => Promise<void>): Promise<void> {
    if (this.installed === app) return;
    await this.installed?.stop();
    this.installed = undefined;
    await install();
    this.installed = app;
  }
}
