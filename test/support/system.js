// What a test must do differently on Windows.
import test from 'ava';

export const IS_WINDOWS = process.platform === 'win32';

/** `test.serial`, for what Windows does not have, such as sh or a signal to send. */
export const testOnPosix = IS_WINDOWS
  ? (title) => test.skip(`${title} (skipped: Windows has no such thing)`, () => {})
  : test.serial;

/** A command that needs no shell: `code` runs in Node, with `fs` and `words` at hand. */
export function script(code, ...words) {
  return [process.execPath, '-e', `const words = process.argv.slice(1); ${code}`, ...words];
}

/** A list of names, as a suggested command has it. */
export function listed(...names) {
  return IS_WINDOWS ? `"${names.join()}"` : names.join();
}
