import test from 'ava';
import { PlatformError, RunInterrupted } from '../../harness/contract/errors.ts';
import { attempt } from '../../harness/session/attempt.ts';

const FAILED = JSON.stringify({ type: 'failed', failure: { kind: 'crash', message: 'boom' } });
const FINISHED = JSON.stringify({ type: 'finished', result: {} });

/** Each of `tries` is the messages and the error of one run. After them, a run would finish. */
async function outcomeOf(...tries) {
  const connection = {
    async run(_, channel) {
      for (const event of tries.shift() ?? [FINISHED]) {
        if (event instanceof Error) throw event;
        channel.message(event);
      }
    },
  };
  const limits = { signal: new AbortController().signal, timeoutMs: 60_000 };
  const { failure, result } = await attempt(connection, { artifact: { sourceMaps: {} } }, limits);
  return failure?.message ?? result.notices.join();
}

test('only an interrupted run that had not failed is made again, and only once', async (t) => {
  const interrupted = new RunInterrupted('taken away');
  t.is(await outcomeOf([interrupted]), 'taken away, so a run was made again from its start');
  t.is(await outcomeOf([interrupted], [interrupted]), 'taken away');
  t.is(await outcomeOf([interrupted], [FAILED]), 'boom');
  t.is(await outcomeOf([FAILED, interrupted]), 'boom');
  t.is(await outcomeOf([new PlatformError('crashed')]), 'crashed');
});
