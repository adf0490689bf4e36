import { resolve } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { isInside } from '../system/folders.ts';
import { realLocation } from '../system/links.ts';

/** Refuses a path that leads out of the project, by `..`, as a whole path or through a link. */
export function checkInProject(root: string, ...paths: (string | undefined)[]): void {
  for (const path of paths) {
    if (path === undefined || isInside(realLocation(resolve(root, path)), realLocation(root)))
      continue;
    throw new UsageError(
      `${JSON.stringify(path)} leads outside the project. Copy the file into it, and give its path from the project's root.`,
    );
  }
}
