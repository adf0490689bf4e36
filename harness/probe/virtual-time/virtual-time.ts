import type { Conditions } from '../../contract/run.ts';
import { show } from '../../system/words.ts';
import { replace } from '../ambient.ts';
import { replaceClocks } from '../clocks.ts';
import { RuleError } from '../errors.ts';
import type { Host } from '../host.ts';
import { clearRealTimeout, setRealTimeout } from '../real-time.ts';
import { VirtualTimers } from './timers.ts';

const START_DATE_MS = Date.UTC(2024, 0, 1);
/** A `create()` that has waited this long, with a frame requested, is taken to be waiting for frames. */
const STALL_MS = 2000;
const FRAME_MS = 16;

/**
 * The clocks, timers and frames of a scene with `time: 'virtual'`. The clocks stand still except in `advance`,
 * so that the time which loading takes leaves no trace in the sim.
 */
export class VirtualTime {
  /** How many frames `create()` got without asking through `advance`. */
  unaskedFrameCount = 0;
  private readonly host: Host;
  private readonly timers: VirtualTimers;
  private readonly frameCallbacks = new Map<number, (timeMs: number) => unknown>();
  private lastFrameId = 0;
  private nowMs = 0;
  private stallTimer: ReturnType<typeof setTimeout> | undefined;
  /** The calls of `advance` that have not ended. */
  private advancing: Promise<void> | undefined;

  /** It must come before the scene loads, since engines keep their own references to the globals. */
  constructor(host: Host, { clock }: Conditions) {
    this.host = host;
    this.timers = new VirtualTimers(() => this.nowMs);
    const startMs = clock?.startMs ?? START_DATE_MS;
    replaceClocks((_name, _realMs, isCalendar) => (isCalendar ? startMs : 0) + this.nowMs);
    replace(performance, 'timeOrigin', startMs);
    replace(globalThis, 'requestAnimationFrame', (callback: (timeMs: number) => unknown) => {
      this.frameCallbacks.set(++this.lastFrameId, callback);
      return this.lastFrameId;
    });
    replace(globalThis, 'cancelAnimationFrame', (id: number) => this.frameCallbacks.delete(id));
  }

  readonly advance = (milliseconds: number): Promise<void> => {
    if (typeof milliseconds !== 'number' || !(milliseconds >= 0 && milliseconds < Infinity)) {
      throw new RuleError(
        `advance() got ${show(milliseconds)}. Give it milliseconds, such as 1000 / 60.`,
      );
    }
    const run = (): Promise<void> => this.run(milliseconds);
    this.advancing = this.advancing ? this.advancing.then(run) : run();
    return this.advancing;
  };

  /** Waits for the calls of `advance` that a hook did not wait for itself. */
  async settle(): Promise<void> {
    for (let awaited; awaited !== this.advancing;) await (awaited = this.advancing);
    this.advancing = undefined;
  }

  /** Lets timers fire in real time while the scene loads and is created. */
  async whileCreating<Result>(create: () => Promise<Result>): Promise<Result> {
    // A second game must see the times that the first saw: later ones round differently.
    this.timers.restart();
    this.nowMs = 0;
    this.waitForStall(STALL_MS);
    try {
      return await create();
    } finally {
      clearRealTimeout(this.stallTimer);
      this.timers.hold();
    }
  }

  private async run(milliseconds: number): Promise<void> {
    const endMs = this.nowMs + milliseconds;
    for (let timer; (timer = this.timers.takeDue(endMs));) {
      this.nowMs = timer.dueMs;
      timer.fire();
      // Code that awaited this timer goes on before the next one fires, as it would in a page.
      await this.host.nextTask();
    }
    this.nowMs = endMs;
    this.runFrame();
    await this.host.nextTask();
  }

  private runFrame(): void {
    for (const [id, callback] of [...this.frameCallbacks]) {
      // An earlier callback of this frame may have cancelled it.
      if (this.frameCallbacks.delete(id)) callback(this.nowMs);
    }
  }

  private waitForStall(waitMs: number): void {
    this.stallTimer = setRealTimeout(() => {
      const isWaiting = this.frameCallbacks.size > 0 && !this.advancing;
      this.waitForStall(isWaiting ? FRAME_MS : STALL_MS);
      if (!isWaiting) return;
      this.unaskedFrameCount++;
      this.runFrame();
    }, waitMs);
  }
}
