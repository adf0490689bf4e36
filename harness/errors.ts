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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
