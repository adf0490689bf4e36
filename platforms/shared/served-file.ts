// What an artifact shows at the root of its origin. For hosts too: no Node or DOM API.
import { lookup } from 'mrmime';

export const PUBLIC_FOLDER = 'public/';

/** Which of an artifact's `files` answers for a URL's path. Its code and assets come first. */
export function findServedFile(files: readonly string[], urlPath: string): string | undefined {
  const path = decodePath(urlPath).slice(1);
  if (!path.startsWith(PUBLIC_FOLDER) && files.includes(path)) return path;
  // File systems differ in how they spell an accent.
  const wanted = (PUBLIC_FOLDER + path).normalize();
  return files.find((file) => file.normalize() === wanted);
}

export function contentTypeOf(file: string): string {
  return lookup(file) ?? 'application/octet-stream';
}

/** A `%` that starts no escape stands for itself. */
export function decodePath(urlPath: string): string {
  return urlPath.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
