import type { SessionControls } from './session.ts';

/** How a caller follows and stops a command. */
export interface Controls extends SessionControls {
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  scene: string;
  /** Such as `built` or `ran on chromium`. */
  event: string;
  /** Set when nothing more is to run for this scene. */
  isSceneDone?: true;
  scenesDone: number;
  sceneCount: number;
}

/** The options that say what to do, for `openProject`, which refuses any other key. */
export function withoutControls<Given extends Controls>(given: Given): Omit<Given, keyof Controls> {
  const options = { ...given };
  delete options.signal;
  delete options.onProgress;
  delete options.session;
  return options;
}
