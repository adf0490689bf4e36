import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { UsageError } from '../../contract/errors.ts';
import type { Part } from '../../judge/merge/part.ts';
import { looksLikeReport, parseReport, readReportJson } from './read.ts';

export interface Found {
  reports: { part: Part; folder: string }[];
  /** Arguments behind which there was no report. */
  missingFiles: string[];
}

/**
 * Reads the reports that files, folders and globs name. `outputPath` is where the merged report
 * will go.
 */
export async function findReports(
  words: readonly string[],
  cwd: string,
  outputPath: string,
): Promise<Found> {
  const found: Found = { reports: [], missingFiles: [] };
  const output = existsSync(outputPath) ? realpathSync(outputPath) : undefined;
  for (const word of words) {
    const countBefore = found.reports.length;
    for (const { path, isNamed } of await expand(word, cwd)) {
      const file = relative(cwd, path).split(sep).join('/');
      const data = await readReportJson(path, file);
      if (
        data === undefined ||
        (!isNamed && !looksLikeReport(data) && basename(path) !== 'report.json')
      )
        continue;
      const isOutput = realpathSync(path) === output;
      // An earlier merge left it, and it must not stand in for anything.
      if (isOutput && !isNamed && looksLikeReport(data) && data.command === 'merge') continue;
      const { origin, ...report } = parseReport(data, file);
      if (report.command === 'merge' || !origin)
        throw new UsageError(`${file} is merged already. Give the reports that it was made from.`);
      if (isOutput)
        throw new UsageError(
          `The merged report would replace ${file}, which is one of its parts. Add --reports FOLDER.`,
        );
      found.reports.push({ part: { ...report, origin }, folder: dirname(path) });
    }
    if (found.reports.length === countBefore) found.missingFiles.push(word);
  }
  return found;
}

async function expand(word: string, cwd: string): Promise<{ path: string; isNamed: boolean }[]> {
  const path = resolve(cwd, word);
  if (existsSync(path) && !isFolder(path)) return [{ path, isNamed: true }];
  // No shell expands a glob on Windows, where a backslash parts folders.
  const pattern = word.split(sep).join('/');
  const options = { absolute: true, expandDirectories: false, ignore: ['**/node_modules/**'] };
  const matches = existsSync(path)
    ? [path]
    : isDynamicPattern(pattern)
      ? await glob(pattern, { ...options, cwd, onlyFiles: false })
      : [];
  const files = await Promise.all(
    matches.map(async (match) =>
      isFolder(match)
        ? glob('**/*.json', { ...options, cwd: match })
        : [match].filter((file) => file.endsWith('.json')),
    ),
  );
  return [...new Set(files.flat().map((file) => resolve(file)))]
    .sort()
    .map((file) => ({ path: file, isNamed: false }));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}
