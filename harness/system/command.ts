export type Command = readonly [file: string, ...args: string[]];

/** Leaves a word as it is if a POSIX shell would read it unchanged. */
export function quoteForShell(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
