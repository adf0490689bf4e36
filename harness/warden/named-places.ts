import { resolve } from 'node:path';
import { isFile } from '../system/folders.ts';

const PLACE = /(.{1,1000}?):(\d+):(\d+)/g;
/** A name may hold spaces and brackets itself, so it can start after any of them. */
const START_OF_NAME = /(?<=^|[\s[(])/g;

/** Each `FILE:LINE:COLUMN` in a builder's message or a stack frame whose file exists, from `root`. */
export function findNamedPlaces(
  root: string,
  text: string,
): { file: string; line: number; column: number }[] {
  return [...text.matchAll(PLACE)].flatMap(([, before = '', line, column]) => {
    const file = [...before.matchAll(START_OF_NAME)]
      .map(({ index }) => before.slice(index))
      .find((name) => isFile(resolve(root, name)));
    return file === undefined ? [] : { file, line: Number(line), column: Number(column) };
  });
}
