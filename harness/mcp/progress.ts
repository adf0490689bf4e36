import type { Progress } from '../session/controls.ts';

/** Well under the minute after which clients give up on a silent call. */
const HEARTBEAT_MS = 5000;

export interface ProgressReporter {
  onProgress: (progress: Progress) => void;
  stop: () => void;
}

/** Sends each event, and the last one again while nothing happens. The count only ever grows. */
export function reportProgress(
  send: (progress: number, message: string) => void,
): ProgressReporter {
  let count = 0;
  let message = 'started';
  const sendLatest = (): void => send(++count, message);
  const heartbeat = setInterval(sendLatest, HEARTBEAT_MS);
  return {
    onProgress({ scene, event, scenesDone, sceneCount }) {
      message = `[${scenesDone}/${sceneCount}] ${scene}: ${event}`;
      sendLatest();
      heartbeat.refresh();
    },
    stop: () => clearInterval(heartbeat),
  };
}
