// What passes between a page's host and its driver, beside the probe's messages.
import type { RunRequest } from '../../../harness/contract/run.ts';
import type { HostEvent } from '../../../harness/contract/scene.ts';

/** Starts a `PageMessage` on the console. */
export const PAGE_MARK = '@samesim-page ';

/** Any address with this query gives the workers' host. */
export const WORKER_QUERY = '?samesim-worker';

export type PageMessage = { type: 'input'; event: HostEvent } | { type: 'flood'; printed: Printed };

export interface Printed {
  tail: string;
  isOverLimit: boolean;
}

export interface PageEnding {
  /** The probe's last message, as JSON. */
  message: string;
  printed: Printed;
}

/** A driver's connection limits the size of a message, and a replay may be larger. */
const INPUTS_PIECE_LENGTH = 4_000_000;

/** Hands a run's inputs to the page, through the driver's `evaluate`. */
export async function sendInputs(
  inputs: string | undefined,
  evaluate: (expression: string) => Promise<unknown>,
): Promise<void> {
  for (let at = 0; inputs !== undefined && at <= inputs.length; at += INPUTS_PIECE_LENGTH) {
    const piece = JSON.stringify(inputs.slice(at, at + INPUTS_PIECE_LENGTH));
    await evaluate(`void (self.samesimInputs = (self.samesimInputs ?? '') + ${piece})`);
  }
}

export interface PageGlobals {
  /** The request's `inputs`, which `sendInputs` puts here. */
  samesimInputs?: string;
  /** `entryUrl` is the artifact's entry, from the page. */
  samesimRun(entryUrl: string, request: RunRequest): Promise<PageEnding>;
  /** The driver calls this once the page has had the input that it asked for. */
  samesimInputSent(): void;
}
