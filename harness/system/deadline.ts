export interface Deadline {
  /** Without it, only `signal` ends the wait. */
  timeoutMs?: number;
  /** What to reject with when the time is up. */
  timeoutError?: Error;
  /** Ends the wait with its reason. */
  signal?: AbortSignal;
}

/**
 * Waits for `work`, which may never settle, no longer than the deadline allows.
 * The signal that `work` gets aborts unless it succeeds, so that it can release what it has opened.
 */
export async function withDeadline<Result>(
  { timeoutMs, timeoutError, signal }: Deadline,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  // AbortSignal.any would not do: Node 20 collects an AbortSignal.timeout inside it before it
  // fires.
  const givingUp = new AbortController();
  const stop = (): void => givingUp.abort(signal?.reason);
  const timeOut = (): void => givingUp.abort(timeoutError ?? new Error('it does not answer'));
  const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, timeoutMs);
  signal?.addEventListener('abort', stop);
  try {
    return await new Promise<Result>((resolve, reject) => {
      givingUp.signal.addEventListener('abort', () => reject(givingUp.signal.reason as Error));
      work(givingUp.signal).then(resolve, reject);
    });
  } catch (error) {
    givingUp.abort(error);
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}
