// Emscripten's script has no option for the environment, and as a rule tells nobody the exit code.
// Both hooks go in at text that every release and every minifier leaves as it is.
import { PlatformError } from '../../contract/errors.ts';
import type { EmscriptenScript } from '../../probe/native/program.ts';

const DEFAULT_ENV = /(["']?USER["']?:\s*["']web_user["'][^}]*?),?(\s*})/;
const EXIT_MESSAGE =
  /["'`]Program terminated with exit\((?:["']\s*\+\s*([\w$]+)\s*\+\s*["']|\$\{([\w$]+)\})\)["'`]/;

export function addHooks(text: string): string {
  return text
    .replace(DEFAULT_ENV, '$1,...globalThis.samesimHooks?.env$2')
    .replace(EXIT_MESSAGE, '(globalThis.samesimHooks?.onExit($1$2),$&)');
}

/** The folder and the random id that `--preload-file` writes would make each build a new one. */
export function withoutBuildTraces(text: string): string {
  return text
    .replace(/(["']datafile_|\bPACKAGE_NAME\s*=\s*["'])[^"']*\//g, '$1')
    .replace(/(package_uuid["']?:\s*["'])[\w-]+/g, '$1');
}

/** Refuses a script that could not be given its arguments, or be heard. `name` is for errors. */
export function describeScript(text: string, name: string): EmscriptenScript {
  if (!text.includes('WebAssembly') || text.startsWith('\0asm')) {
    throw new PlatformError(
      `${name} is not a script that Emscripten wrote`,
      "Name the .js or .mjs file that emcc's -o makes, as in run: ['{out}/game.js'].",
    );
  }
  if (/ENVIRONMENT_IS_NODE\s*=\s*true/.test(text)) {
    throw new PlatformError(
      `${name} is built only for Node, and samesim runs the web's build`,
      'Add web to -sENVIRONMENT.',
    );
  }
  const ignored = ['print', 'arguments', 'locateFile', 'postRun'].filter(
    (option) => !new RegExp(`[\\w$](\\[["']${option}["']\\]|\\.${option}\\b)`).test(text),
  );
  if (ignored.length > 0) {
    throw new PlatformError(
      `${name} does not take Module.${ignored.join(', Module.')}, through which samesim runs it`,
      'Build it without -sMINIMAL_RUNTIME, -sSTRICT and -sINCOMING_MODULE_JS_API.',
    );
  }
  if (!EXIT_MESSAGE.test(text)) {
    throw new PlatformError(
      `${name} has no main(), or is from an Emscripten whose exit code samesim cannot read`,
      'Give the program a main(), and run the script as emcc wrote it.',
    );
  }
  return {
    isModule: /\bexport default\b/.test(text),
    exportName: /\bvar Module\s*=\s*typeof ([\w$]+)/.exec(text)?.[1] ?? 'Module',
    hasThreads: /\bnew Worker\(/.test(text) && /["']?shared["']?:\s*(true|!0)/.test(text),
    hasMainInThread: text.includes('_emscripten_proxy_main'),
    hasByteEnv: /(writeAsciiToMemory|stringToAscii)\(string\b/.test(text),
  };
}
