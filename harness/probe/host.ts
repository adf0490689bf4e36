import type { ProbeMessage } from '../contract/run.ts';
import type { HostEvent } from '../contract/scene.ts';
import type { StartThread } from './workers/protocol.ts';

/** What the probe needs from the platform that it runs in. */
export interface Host {
  /** Imports the artifact's entry. */
  loadScene(): Promise<unknown>;
  /** Must get through even if the scene never lets the event loop run again. */
  send(message: ProbeMessage): void;
  /** Resolves in a later task, once every pending promise callback has run. */
  nextTask(): Promise<void>;
  /** Reports errors that no caller catches, and an early exit. */
  onUncaught(report: (error: unknown) => void): void;
  /** Absent on a platform without workers. */
  startThread?: StartThread;
  /** In a page: the URL path of the artifact's folder, with a slash at its end. */
  folderPath?: string;
  /** With the `canvas` capability. */
  createCanvas?(): HTMLCanvasElement;
  /** With the `input` capability: resolves when the page has had the event. */
  sendInput?(event: HostEvent): Promise<void>;
  listensForInput?(): boolean;
}
