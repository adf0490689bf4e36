// What passes between a page's host and its driver, beside the probe's messages.
import type { RunRequest } from '../../../harness/probe/protocol.ts';
import type { HostEvent } from '../../../harness/probe/scene.ts';

/** Starts a `PageMessage` on the console. */
export const PAGE_MARK = '@samesim-page ';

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

export interface PageGlobals {
  /** `entryUrl` is the bundle's browser entry, from the page. */
  samesimRun(entryUrl: string, request: RunRequest): Promise<PageEnding>;
  /** The driver calls this once the page has had the input that it asked for. */
  samesimInputSent(): void;
}
