// Where Vite's output lies in an artifact.
import { hashAsSource } from '../../system/hash.ts';
import { assetFile, PUBLIC_FOLDER } from '../module-artifact.ts';

export const CHUNK_NAMES = 'scene-[hash].mjs';
export const WORKER_NAMES = 'scene-worker-[hash].mjs';

const CODE_FILE = /^scene[\w.-]*\.mjs$/;
const MAP_FILE = /^scene[\w.-]*\.mjs\.map$/;
const ASSET_FILE = /^assets\/[\da-f]{12}-/;

export interface Layout {
  files: Map<string, Buffer>;
  sourceMaps: Map<string, Buffer>;
}

/** The name is part of the code, so it must not depend on line endings, as Vite's own would. */
export function nameAsset(name: string, contents: Buffer): string {
  return assetFile(name, hashAsSource(contents));
}

export function layOut(output: Map<string, Uint8Array>): Layout {
  const layout: Layout = { files: new Map(), sourceMaps: new Map() };
  for (const [file, contents] of output) {
    if (MAP_FILE.test(file)) continue;
    const bytes = Buffer.from(contents);
    layout.files.set(file, bytes);
    const map = output.get(`${file}.map`);
    if (CODE_FILE.test(file)) {
      if (map) layout.sourceMaps.set(file, Buffer.from(map));
    } else if (!ASSET_FILE.test(file)) {
      // A plugin chose this name, so the game may ask the site's root for it.
      layout.files.set(`${PUBLIC_FOLDER}/${file}`, bytes);
    }
  }
  return layout;
}
