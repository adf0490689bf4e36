// For hosts that read an artifact from a folder: no Node or DOM API.
import { noteMissingFile } from '../../harness/probe/missing-files.ts';
import { contentTypeOf, decodePath, findServedFile } from './served-file.ts';

/** A scene's relative URLs start here, as a page's do at the root of its origin. */
export const ROOT_URL = 'file:///';

export interface ArtifactFolder {
  /** The folder's own URL, without a slash at its end. `import.meta.url` lies in it. */
  url: string;
  files: readonly string[];
}

/** A file of the artifact, or what a data URL holds. */
export type Asset = { contentType: string } & (
  { file: string } | { text: string; isBase64: boolean }
);

/** Gives undefined for a file that the artifact lacks, and notes it. Refuses a network's URL. */
export function findAsset(
  { protocol, host, href, pathname }: URL,
  folder: ArtifactFolder,
): Asset | undefined {
  if (protocol === 'data:') {
    const [, contentType = '', base64, body = ''] =
      /^data:([^,]*?)(;base64)?,(.*)$/s.exec(href) ?? [];
    return { contentType, text: decodeURIComponent(body), isBase64: base64 !== undefined };
  }
  const folderUrl = new URL(folder.url);
  if (protocol !== 'file:' || (host !== '' && host !== folderUrl.host))
    throw new TypeError(
      `A scene has no network, and cannot fetch ${href}. Import the file as an asset.`,
    );
  const path = pathFromRoot(pathname, folderUrl.pathname);
  const file = findServedFile(folder.files, path);
  if (file === undefined) noteMissingFile(decodePath(path));
  return file === undefined ? undefined : { contentType: contentTypeOf(file), file };
}

function pathFromRoot(path: string, folderPath: string): string {
  const parts = path.split('/');
  const folderParts = folderPath.split('/');
  // In a page `../a` stops at the root. Here it leads to the folder above.
  const depth = [folderParts.length, folderParts.length - 1].find(
    (count) =>
      count > 1 &&
      decodePath(parts.slice(0, count).join('/')) ===
        decodePath(folderParts.slice(0, count).join('/')),
  );
  // On Windows, `new URL('/a', import.meta.url)` keeps the drive.
  return depth ? `/${parts.slice(depth).join('/')}` : path.replace(/^\/[a-z]:(?=\/)/i, '');
}
