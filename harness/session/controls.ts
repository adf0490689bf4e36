/** How a caller follows and stops a command. */
export interface Controls {
  /** Stops every run, cleans up, and rejects with the signal's reason. */
  signal?: AbortSignal;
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
