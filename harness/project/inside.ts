import { resolve } from 'node:path';
import { isInside } from '../system/folders.ts';
import { realLocation } from '../system/links.ts';

/** False for a path that leads out of the project, by `..`, as a whole path or through a link. */
export function isInProject(root: string, path: string): boolean {
  return isInside(realLocation(resolve(root, path)), realLocation(root));
}
