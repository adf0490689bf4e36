/** What the jsc shell offers. */
interface Shell {
  print: (text: string) => void;
  printErr: (text: string) => void;
  readline: () => string;
  readFile: { (path: string): string; (path: string, mode: 'binary'): Uint8Array<ArrayBuffer> };
  setTimeout: (callback: () => void, delayMs: number) => void;
  setUnhandledRejectionCallback: (callback: (promise: unknown, reason: unknown) => void) => void;
  quit: () => never;
}

const { print, printErr, readline, readFile, setTimeout, setUnhandledRejectionCallback, quit } =
  globalThis as unknown as Shell;

/** Taken before a shim or the scene can replace them. */
export const shell: Shell = {
  print,
  printErr,
  readline,
  readFile,
  setTimeout,
  setUnhandledRejectionCallback,
  quit,
};
