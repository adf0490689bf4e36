import { basename, dirname, resolve } from 'node:path';
import { hashParts } from '../../system/hash.ts';

/** Hashes esbuild's output without what it says of where the `inputs` lay. `code` has a character for each byte. */
export function hashCode(code: string, inputs: readonly string[], root: string): string {
  const paths = new Set(inputs);
  let neutral = code
    .replaceAll('\r\n', '\n')
    .replace(/^\/\/ (.*)$/gm, (comment, path: string) =>
      paths.has(unescapeComment(decodeBytes(path))) ? '//' : comment,
    )
    .replace(/^( {2}(?:async )?)("(?:[^"\\\n]|\\.)*")\(/gm, (line, start: string, key: string) =>
      paths.has(unquote(decodeBytes(key))) ? `${start}""(` : line,
    );
  // esbuild names the variables of an index file after its folder, which here is the checkout's own name.
  if (
    inputs.some(
      (input) => /^index\.\w+$/.test(basename(input)) && dirname(resolve(root, input)) === root,
    )
  ) {
    const name =
      basename(root)
        .replace(/^[^a-z]+/i, '')
        .match(/[a-z0-9]+/gi)
        ?.join('_') ?? '_';
    neutral = neutral.replace(
      new RegExp(`\\b(?:${name}(_default|_exports)|(require_|init_|import_)${name})(\\d*)\\b`, 'g'),
      '$2$$root$1$3',
    );
  }
  return hashParts([Buffer.from(neutral, 'latin1')]);
}

export function decodeBytes(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

function unescapeComment(path: string): string {
  return path.replaceAll('\\n', '\n').replaceAll('\\r', '\r');
}

function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(
      /\\(?:x([\dA-F]{2})|u([\dA-F]{4})|u\{([\dA-F]+)\}|(.))/g,
      (_, ...[byte, unit, point, other]: (string | undefined)[]) =>
        other ?? String.fromCodePoint(parseInt((byte ?? unit ?? point)!, 16)),
    );
}
