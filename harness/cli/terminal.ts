import { createPaint, printable, type Paint } from '../report/terminal/style.ts';
import { formatLogSafeJson } from '../report/words.ts';
import type { Controls, Progress } from '../session/controls.ts';

/** Results go to standard output, and progress and errors to standard error. */
export interface Terminal {
  controls: Required<Omit<Controls, 'session'>>;
  /** For one scene that takes long: a log gets a line for each event, and not only for the last. */
  showEveryEvent: (progress: Progress) => void;
  print<Result>(result: Result, format: (result: Result, paint: Paint) => string): void;
  /** One of many results. With `--json`, each is a document on one line. */
  printNext: Terminal['print'];
  /** With `--json`, the error is the document, unless a result has been printed. */
  printError(message: string, exitCode: number): void;
}

const CLEAR_LINE = '\r\u001b[K';

export function createTerminal(isJson: boolean, signal: AbortSignal): Terminal {
  const { stdout, stderr, env } = process;
  const isDumb = env.TERM === 'dumb';
  const hasColor =
    !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : stdout.isTTY && !isDumb);
  const isLive = stderr.isTTY && !env.CI && !isDumb;
  const clearProgress = (): void => {
    if (isLive) stderr.write(CLEAR_LINE);
  };
  // A reader that has left, such as `head`, must not change the exit code. Any other lost output
  // must.
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exitCode ||= 3;
  });
  stderr.on('error', () => undefined);

  const onProgress = ({ scene, event, isSceneDone, scenesDone, sceneCount }: Progress): void => {
    const line = `[${scenesDone}/${sceneCount}] ${printable(`${scene}: ${event}`)}`;
    if (isLive) stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
    else if (isSceneDone && !isJson) stderr.write(`${line}\n`);
  };
  let hasPrinted = false;
  const printer =
    (toJson: (result: unknown) => string): Terminal['print'] =>
    (result, format) => {
      hasPrinted = true;
      clearProgress();
      stdout.write(`${isJson ? toJson(result) : format(result, createPaint(hasColor))}\n`);
    };
  return {
    controls: { signal, onProgress },
    showEveryEvent: (progress) => onProgress({ ...progress, isSceneDone: true }),
    print: printer(formatLogSafeJson),
    printNext: printer((result) => formatLogSafeJson(result).replace(/\n */g, '')),
    printError(message, exitCode) {
      clearProgress();
      stderr.write(`samesim: ${message}\n`);
      if (isJson && !hasPrinted)
        stdout.write(`${formatLogSafeJson({ format: 1, exitCode, error: message, scenes: [] })}\n`);
    },
  };
}

export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}
