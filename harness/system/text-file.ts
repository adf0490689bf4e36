import { readFile } from 'node:fs/promises';
import { UsageError } from '../contract/errors.ts';
import { hasCode, messageOf } from './errors.ts';
import { refuseDanglingLink } from './links.ts';

/**
 * Reads a file as editors, Windows and git save it. Gives undefined if there is none. `label` names
 * it in errors.
 */
export async function readTextFile(path: string, label: string): Promise<string | undefined> {
  let bytes: Buffer;
  try {
    bytes = await readFile(path);
  } catch (error) {
    if (hasCode(error, 'EISDIR')) throw new UsageError(`${label} is a folder. Name a file.`);
    if (!hasCode(error, 'ENOENT'))
      throw new UsageError(`${label} cannot be read: ${messageOf(error)}`);
    refuseDanglingLink(path, label);
    return undefined;
  }
  const text = decodeText(bytes);
  if (text === undefined)
    throw new UsageError(
      `${label} is not UTF-8 or UTF-16 text, or is cut off inside a character. Save it as UTF-8.`,
    );
  const marker = /^(<{7}|>{7})( |$)/m.exec(text);
  if (marker) {
    throw new UsageError(
      `${label}, line ${lineAt(text, marker.index)}: there is a merge conflict. Keep one side, as with \`git checkout --ours\`.`,
    );
  }
  if (text.startsWith('version https://git-lfs'))
    throw new UsageError(`${label} is a Git LFS pointer. Run \`git lfs pull\`.`);
  return text;
}

/**
 * The text without its byte order mark and with \n for every line ending, or undefined if the bytes
 * are not text.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    // In pieces: one replacement over millions of line ends fills the heap.
    return text.replace(/\r[^]{0,65535}\n?/g, (piece) => piece.split(/\r\n?/).join('\n'));
  } catch {
    return undefined;
  }
}

export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0)
    ? 'utf-16be'
    : 'utf-8';
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) if (text[at] === '\n') line++;
  return line;
}
