// Goes into a native scene's emscripten artifact, and runs its script wherever a scene can run.
import type {
  EmscriptenBuild,
  Program,
  ProgramStreams,
} from '../../../harness/probe/native/program.ts';
import { Ending } from './ending.ts';
import { setRealTimeout } from './event-loop.ts';
import { poseAsPage, prepareWorkers } from './page.ts';

type Factory = (options: object) => unknown;
type Import = (path: string) => Promise<{ default: Factory }>;

const NO_WORKERS =
  'is built with pthreads, and this platform has no workers. Build it without -pthread, or leave the platform out.';
const NO_SHARED_MEMORY =
  "is built with pthreads, and this platform has no SharedArrayBuffer, as Android's WebView never has. Build it without -pthread, or leave the platform out.";

const encoder = new TextEncoder();

/** `entryUrl` and `importFromEntry` are those of the artifact's entry. */
export function emscriptenProgram(
  build: EmscriptenBuild,
  entryUrl: string,
  importFromEntry: Import,
): Program {
  const urlOf = (file: string): string =>
    new URL(`program/${encodeURIComponent(file)}`, entryUrl).href;
  return async (streams) => {
    if (build.hasThreads) {
      if (typeof Worker === 'undefined') return NO_WORKERS;
      if (typeof SharedArrayBuffer === 'undefined') return NO_SHARED_MEMORY;
      prepareWorkers(new URL('thread.js', entryUrl).href, urlOf(build.script), build.isModule);
    }
    const packages = new Map<string, ArrayBuffer>();
    for (const file of build.packages)
      packages.set(locate(urlOf(file)), await (await fetch(urlOf(file))).arrayBuffer());

    poseAsPage(entryUrl);
    const ending = new Ending(build, streams);
    const env = build.hasByteEnv ? toBytes(streams.env) : streams.env;
    Object.assign(globalThis, {
      samesimHooks: { env, onExit: (code: number) => ending.onExit(code) },
    });
    const options = {
      ...connect(streams, ending),
      arguments: [...streams.args],
      locateFile: (file: string) => locate(urlOf(file.replace(/^.*\//, ''))),
      // Older scripts would ask for an XMLHttpRequest.
      getPreloadedPackage: (url: string) => packages.get(url),
      mainScriptUrlOrBlob: build.hasThreads ? urlOf(build.script) : undefined,
    };
    const factory = build.isModule
      ? (await importFromEntry(`./program/${build.script}`)).default
      : await runScript(urlOf(build.script), build.exportName, options);
    return Promise.race([
      ending.ended,
      Promise.resolve(factory?.(options)).then(() => ending.ended),
    ]);
  };
}

function connect(streams: ProgramStreams, ending: Ending): object {
  const input = encoder.encode(streams.input).values();
  // A main loop cannot be stopped within a frame, nor at all in a thread.
  const isPastEnd = (): boolean => ending.hasLeftMain && streams.isComplete();
  return {
    stdin: () => input.next().value ?? null,
    print(line: string) {
      if (isPastEnd()) return;
      if (streams.write(encoder.encode(`${line}\n`))) return ending.onOutput();
      ending.end();
      throw new Error('stopped');
    },
    printErr(line: string) {
      if (ending.hasEnded || isPastEnd()) return;
      streams.print(encoder.encode(`${line}\n`));
      ending.onOutput();
    },
    onAbort: (reason: string | undefined) => ending.end(`aborted${reason ? `: ${reason}` : ''}`),
    // Older scripts with MODULARIZE would lose a trap in a promise that they have already resolved.
    quit(_code: number, error: Error) {
      if (error.name !== 'ExitStatus') setRealTimeout(() => raise(error));
      raise(error);
    },
    postRun: [() => ending.onLeftMain()],
  };
}

function raise(error: Error): never {
  throw error;
}

/** Without MODULARIZE the script starts the program. With it, it gives the function that does. */
async function runScript(
  url: string,
  exportName: string,
  options: object,
): Promise<Factory | undefined> {
  const text = `${await (await fetch(url)).text()}\n//# sourceURL=${url}`;
  const module: { exports: unknown } = { exports: {} };
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- it is the program
  const run = new Function(exportName, 'module', 'exports', text) as (...args: unknown[]) => void;
  run(options, module, module.exports);
  return typeof module.exports === 'function' ? (module.exports as Factory) : undefined;
}

/** The script does not give a `file:` URL to `fetch`. */
function locate(url: string): string {
  return url.replace(/^file:\/\//, '');
}

/** Spells each value's UTF-8 with a character for each byte. */
function toBytes(env: Record<string, string>): Record<string, string> {
  const spell = (text: string): string =>
    Array.from(encoder.encode(text), (byte) => String.fromCharCode(byte)).join('');
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, spell(value)]));
}
