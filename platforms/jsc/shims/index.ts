// The shell has the language and WebAssembly, and none of the web's functions. These are the ones that engines need to load.
// Nothing here touches arithmetic, sorting or any other built-in whose behaviour is under test.
import { TextDecoder, TextEncoder } from '@kayahr/text-encoding/no-encodings';
import '@kayahr/text-encoding/encodings/utf-16le';
import '@kayahr/text-encoding/encodings/utf-8';
import '@kayahr/text-encoding/encodings/windows-1252';
import structuredClone from 'core-js-pure/stable/structured-clone.js';
import URLSearchParams from 'core-js-pure/stable/url-search-params/index.js';
import URL from 'core-js-pure/stable/url/index.js';
import { formatLine, PRINTING_METHODS } from '../../shared/console.ts';
import { shell } from '../shell.ts';
import { fetch, Response, XMLHttpRequest } from './fetch.ts';
import * as timers from './timers.ts';

const SILENT = [
  'assert',
  'count',
  'group',
  'groupCollapsed',
  'groupEnd',
  'time',
  'timeEnd',
  'timeLog',
];

const random = Math.random;

Object.assign(globalThis, timers, {
  // Loaders know pages, workers and Node. Of these a worker is the nearest, as it has no DOM.
  self: globalThis,
  WorkerGlobalScope: class {},
  importScripts() {
    throw new TypeError('A module cannot call importScripts.');
  },
  navigator: { userAgent: 'jsc', language: 'en-US', hardwareConcurrency: 1 },
  fetch,
  XMLHttpRequest,
  TextDecoder,
  TextEncoder,
  URL,
  URLSearchParams,
  Response,
  structuredClone,
  console: Object.fromEntries([
    ...PRINTING_METHODS.map(
      (method) => [method, (...values: unknown[]) => shell.printErr(formatLine(values))] as const,
    ),
    ...SILENT.map((method) => [method, () => undefined] as const),
  ]),
  // It differs from run to run, as the real one does, so that a sim that uses it is caught.
  crypto: {
    getRandomValues,
    randomUUID: () =>
      'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () =>
        Math.floor(random() * 16).toString(16),
      ),
  },
});

Object.assign(performance, { timeOrigin: Date.now() - performance.now() });

const compileStreaming = async (
  source: Response | Promise<Response>,
): Promise<WebAssembly.Module> => WebAssembly.compile(await (await source).arrayBuffer());
Object.assign(WebAssembly, {
  compileStreaming,
  async instantiateStreaming(source: Response | Promise<Response>, imports?: WebAssembly.Imports) {
    const module = await compileStreaming(source);
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  },
});

function getRandomValues<View extends ArrayBufferView>(view: View): View {
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength).forEach(
    (_, index, bytes) => (bytes[index] = random() * 256),
  );
  return view;
}
