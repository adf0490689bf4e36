// Not exported from index.ts: importing this file is what marks a build as unfinished.
import { noteStubImported } from './holes.ts';

/**
 * A typed hole. `stub<T>()` fails when it is reached, and `stub(fallback)` plays on with that value.
 * @hole
 */
export function stub<Value>(...fallback: [] | [Value]): Value {
  if (fallback.length === 0)
    throw new Error('Unfinished code was reached. Finish it, or write stub(fallback) to play on.');
  return fallback[0];
}

noteStubImported(stub.name);
