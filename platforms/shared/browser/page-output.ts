import { LIMITS } from '../../../harness/contract/limits.ts';
import { MESSAGE_MARK } from '../../../harness/contract/run.ts';
import type { HostEvent } from '../../../harness/contract/scene.ts';
import type { Channel } from '../../../harness/contract/platform.ts';
import { PAGE_MARK, type PageEnding, type PageMessage, type Printed } from './protocol.ts';

const BLANK_LENGTH = 65_536;

/** Takes one line of a page's console. */
export function takeConsoleLine(
  text: string,
  channel: Channel,
  onInput?: (event: HostEvent) => void,
): void {
  if (text.startsWith(MESSAGE_MARK)) {
    channel.message(text.slice(MESSAGE_MARK.length));
    return;
  }
  const message = parsePageMessage(text);
  if (message?.type === 'input') onInput?.(message.event);
  else if (message?.type === 'flood') takePrinted(message.printed, channel);
  else channel.output(`${text}\n`);
}

export function takeEnding({ printed, message }: PageEnding, channel: Channel): void {
  // The console may be slower than the ending, so the ending tells of a flood too.
  if (!channel.signal.aborted) takePrinted(printed, channel);
  channel.message(message);
}

function takePrinted({ tail, isOverLimit }: Printed, channel: Channel): void {
  if (isOverLimit) {
    // The channel holds the limit. Blanks stand for the text that stayed in the page.
    const blank = ' '.repeat(BLANK_LENGTH);
    for (let length = 0; length <= LIMITS.sceneOutputBytes; length += BLANK_LENGTH)
      channel.output(blank);
  }
  channel.output(tail);
}

function parsePageMessage(text: string): PageMessage | undefined {
  try {
    return text.startsWith(PAGE_MARK)
      ? (JSON.parse(text.slice(PAGE_MARK.length)) as PageMessage)
      : undefined;
  } catch {
    return undefined;
  }
}
