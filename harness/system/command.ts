export type Command = readonly [file: string, ...args: string[]];

/** Leaves a word as it is if a POSIX shell would read it unchanged. */
export function quoteForShell(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A word of a command that the user is to paste, in the shell or shells of this system. */
export function quoteForUser(word: string): string {
  if (process.platform === 'win32') return quoteForWindows(word);
  return /^[\p{L}\p{N}_@+=:,./-]+$/u.test(word) ? word : quoteForShell(word);
}

/**
 * cmd.exe and PowerShell read it alike. What has no such spelling becomes `?`, which no file's name
 * has there, so the command is refused and never does something else.
 */
export function quoteForWindows(given: string): string {
  const word = given.replace(/[`"\u201c-\u201e\p{Cc}]/gu, '?');
  // To PowerShell a comma makes a list, and a first `@` or `-` and a bare `--` are its own.
  if (/^[\p{L}\p{N}_./][\p{L}\p{N}_@+=:./\\-]*$/u.test(word)) return word;
  if (!/[$%]|\\$/.test(word)) return `"${word}"`;
  // `$` and `%` name variables between quotes, and not just before one. PowerShell joins the pieces
  // only if the first has no quotes.
  const first = /^\\*[\p{L}\p{N}_./$%]/u.exec(word)?.[0];
  const [head, rest] = first ? [first, word.slice(first.length)] : ['?', word.replace(/^./u, '')];
  // A backslash just before a quote would escape it.
  return head + rest.replace(/(?=.)(.*?)(\\*(?:[$%]|$))/gs, '"$1"$2');
}
