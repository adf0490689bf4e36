const MEBIBYTE = 1024 * 1024;

/** Everything that could grow without end has its limit here, and in docs/reference/limits.md. */
export const LIMITS = {
  lastStep: 10_000_000,
  stamps: 10_000,
  /** Characters of a stamp that a program prints itself, and of its digest. */
  printedStampLength: 4096,
  printedDigestLength: 256,
  entitiesPerStep: 10_000_000,
  readingsPerStep: 10_000,
  /** The names and values of the readings at all of a run's stamps. */
  stampedReadingsBytes: 32 * MEBIBYTE,
  /** In what `state()` returns at one step. They also bound its depth. */
  stateObjects: 2_000_000,
  /** One step's state, encoded. */
  stateBytes: 512 * MEBIBYTE,
  /** The start of an encoded state, in which `explain` looks for the path that differs. */
  dumpedStateBytes: 32 * MEBIBYTE,
  /** Characters of an error's message that are kept. */
  messageLength: 2000,
  repeat: 10_000,
  timeoutSeconds: 86_400,
  replayBytes: 256 * MEBIBYTE,
  /** Of all the folders that one check serves. */
  servedBytes: 1024 * MEBIBYTE,
  servedFiles: 100_000,
  reportBytes: 256 * MEBIBYTE,
  /** Captures embedded in report.html. The rest stay files. */
  pageCaptureBytes: 16 * MEBIBYTE,
  sceneOutputBytes: 256 * MEBIBYTE,
  /** Of one script in the index. A larger one is generated, and is left out with a notice. */
  indexedFileBytes: 2 * MEBIBYTE,
  /** Calls that `explain` records in one run. */
  recordedCalls: 1_000_000,
  /** Of the code that `explain` instruments. */
  tracedCodeBytes: 32 * MEBIBYTE,
} as const;

/** Of a desync dump. The monitor keeps to what the reader takes. */
export const DUMP_LIMITS = {
  bytes: LIMITS.replayBytes,
  steps: LIMITS.lastStep,
  /** More than the steps and the states. It holds for a replay too. */
  lines: 11_000_000,
  /** Characters of the first line, and of one input, as JSON in ASCII. */
  lineLength: 256 * 1024,
  depth: 64,
  states: 100_000,
  /** One kept state, encoded. */
  stateBytes: LIMITS.dumpedStateBytes,
  /** All of them. */
  keptBytes: 128 * MEBIBYTE,
} as const;
