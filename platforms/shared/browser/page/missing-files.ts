import { replace } from '../../../../harness/probe/ambient.ts';
import { noteMissingFile } from '../../../../harness/probe/missing-files.ts';
import { decodePath } from '../../served-file.ts';

/** Notes each 404 that this page or worker gets. */
export function watchMissingFiles(): void {
  const check = (status: number, url: string): void => {
    if (status === 404) noteMissingFile(decodePath(new URL(url).pathname));
  };
  // For scripts, images and the like. A fetch gets its entry only once its body has been read.
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceResourceTiming[])
      check(entry.responseStatus, entry.name);
  }).observe({ type: 'resource' });
  const realFetch = fetch;
  // A `then` on the side would mark a rejection as handled. A response comes in a task of its
  // own, so this link in the chain reorders none of the scene's callbacks.
  replace(globalThis, 'fetch', (...args: Parameters<typeof fetch>) =>
    realFetch(...args).then((response) => {
      check(response.status, response.url);
      return response;
    }),
  );
  replace(
    globalThis,
    'XMLHttpRequest',
    class extends XMLHttpRequest {
      constructor() {
        super();
        this.addEventListener('readystatechange', () => check(this.status, this.responseURL));
      }
    },
  );
}
