/** A wrong call, or a config, scene definition, replay or baseline that cannot be used. The command line exits with 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
  /** If only some scenes cannot be used: the report, which has the results of the others. */
  readonly report?: unknown;

  constructor(message?: string, options?: ErrorOptions & { report?: unknown }) {
    super(message, options);
    this.report = options?.report;
  }
}

/** A scene's code does not bundle. */
export class BuildError extends UsageError {
  constructor(sceneFile: string, reason: string) {
    super(`${sceneFile} does not build: ${reason}`);
  }
}

/** A platform or a tool is missing or broke, through no fault of the scene. */
export class PlatformError extends Error {
  readonly remedy: string | undefined;

  constructor(message: string, remedy?: string) {
    super(message);
    this.remedy = remedy;
  }
}

/** The platform took a run away, for a reason that no scene can cause. The run is made once more. */
export class RunInterrupted extends PlatformError {}
