// Files that a scene asked for and did not get. A run has its process or page to itself.

const MOST_NAMED = 3;

const paths = new Set<string>();
let record: (path: string) => void = (path) => paths.add(path);

/** A platform calls this for each 404 that it gives, with the URL's decoded path. */
export function noteMissingFile(path: string): void {
  record(path);
}

/** A worker keeps no list, and tells its parent. */
export function forwardMissingFiles(send: (path: string) => void): void {
  record = send;
}

/** Undefined if there were none. It leaves out `folderPath`, which differs between runs. */
export function describeMissingFiles(folderPath = '/'): string | undefined {
  if (paths.size === 0) return undefined;
  const fromRoot = (path: string): string =>
    path.startsWith(folderPath) ? path.slice(folderPath.length - 1) : path;
  const sorted = [...new Set([...paths].map(fromRoot))].sort();
  const more = sorted.length > MOST_NAMED ? ` and ${sorted.length - MOST_NAMED} more` : '';
  const named = sorted.slice(0, MOST_NAMED).join(', ') + more;
  return `the scene got a 404 for ${named}. If it needs such a file, name its folder in the config's "serve"`;
}
