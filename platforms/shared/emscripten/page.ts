// Games ship the script's path for the web, and many builds have no other. So it takes that one on
// every platform, and finds here the little of a page that it asks for.
import { replace } from '../../../harness/probe/ambient.ts';

interface NodeGlobals {
  process?: object;
  require?: (name: 'node:os') => { availableParallelism(): number };
}

export function poseAsPage(url: string): void {
  if ('window' in globalThis) return;
  hideNode();
  for (const name of ['WorkerGlobalScope', 'importScripts']) replace(globalThis, name, undefined);
  for (const name of ['window', 'self']) replace(globalThis, name, globalThis);
  replace(globalThis, 'location', new URL(url));
}

export function hideNode(): void {
  const { process, require } = globalThis as NodeGlobals;
  if (!process || !require) return;
  replace(globalThis, 'process', Object.create(process, { versions: { value: {} } }));
  if ('navigator' in globalThis) return;
  const hardwareConcurrency = require('node:os').availableParallelism();
  replace(globalThis, 'navigator', { hardwareConcurrency, userAgent: '' });
}

/** Makes each worker run the script at `preludeUrl` before its own. */
export function prepareWorkers(preludeUrl: string, scriptUrl: string, isModule: boolean): void {
  const type = isModule ? 'module' : 'classic';
  class PreparedWorker extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      const urls = [preludeUrl, new URL(url, scriptUrl)].map((each) => JSON.stringify(each));
      const source = isModule
        ? urls.map((each) => `import ${each};`).join('')
        : `importScripts(${urls.join()});`;
      super(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), {
        ...options,
        type,
      });
    }

    /** The script throws 'unwind' when a thread crashes, just before the thread's own error comes. */
    override addEventListener(name: string, listener: EventListener): void {
      super.addEventListener(name, (event) => {
        try {
          listener(event);
        } catch (error) {
          if (error !== 'unwind') throw error;
        }
      });
    }
  }
  replace(globalThis, 'Worker', PreparedWorker);
}
