import { MESSAGE_MARK } from '../../../harness/contract/run.ts';

export interface MessageSink {
  message(json: string): void;
  output(text: string): void;
}

/** Parts the probe's messages from what the scene prints around them, however the stream is cut into chunks. */
export function createMessageReader(sink: MessageSink): {
  write(chunk: string): void;
  end(): void;
} {
  let pending = '';
  let isInMessage = false;
  return {
    write(chunk) {
      let rest = chunk;
      while (rest !== '') {
        if (isInMessage) {
          const end = rest.indexOf('\n');
          pending += end === -1 ? rest : rest.slice(0, end);
          if (end === -1) return;
          sink.message(pending);
          [pending, rest, isInMessage] = ['', rest.slice(end + 1), false];
          continue;
        }
        const text = pending + rest;
        const mark = text.indexOf(MESSAGE_MARK);
        // The end of this chunk may be the start of a mark.
        const outputEnd = mark === -1 ? Math.max(0, text.length - MESSAGE_MARK.length) : mark;
        if (outputEnd > 0) sink.output(text.slice(0, outputEnd));
        isInMessage = mark !== -1;
        [pending, rest] = isInMessage
          ? ['', text.slice(mark + MESSAGE_MARK.length)]
          : [text.slice(outputEnd), ''];
      }
    },
    end() {
      if (!isInMessage && pending !== '') sink.output(pending);
    },
  };
}
