import { UsageError } from '../contract/errors.ts';
import { isInProject } from '../project/inside.ts';

/** The inputs, of any tool, that hold a path or a list of them. */
const PATH_INPUTS = ['replay', 'files'];

export function refuseOutsidePaths(root: string, input: Record<string, unknown>): void {
  const outside = PATH_INPUTS.flatMap((key) => input[key]).find(
    (path) => typeof path === 'string' && !isInProject(root, path),
  );
  if (outside === undefined) return;
  throw new UsageError(
    `${JSON.stringify(outside)} leads outside the project. Copy the file into it, and give its path from the project's root.`,
  );
}
