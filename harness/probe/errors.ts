/** The scene cannot be used as it is written. */
export class DefinitionError extends Error {}

/** The scene reported something that cannot be fingerprinted faithfully. */
export class RuleError extends Error {}

/** The run ended early with nothing thrown. The message continues the name of the hook that was running. */
export class EarlyExit extends Error {
  readonly remedy: string | undefined;

  constructor(message: string, remedy?: string) {
    super(message);
    this.remedy = remedy;
  }
}

/** For a scene under virtual time that waits for ever. */
export const ADVANCE_REMEDY =
  'Under virtual time, a timer or frame that step() awaits comes only by advance().';
