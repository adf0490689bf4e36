import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Artifact, ModuleArtifact } from '../contract/artifact.ts';

/** Stack frames are known by this name, in the probe and in `source-map.ts`. */
export const ENTRY = 'scene.mjs';

/** Every platform serves the files in this folder of an artifact at the origin's root. */
export const PUBLIC_FOLDER = 'public';

export interface ModuleFiles {
  /** By path from the artifact's folder. One of them is ENTRY. */
  files: ReadonlyMap<string, Uint8Array | string>;
  /** By the path of the file that each one maps. */
  sourceMaps?: ReadonlyMap<string, Uint8Array>;
}

/** Writes the files to a folder of their own, so that nothing that happens to the sources or the cache can reach a run. */
export function writeModuleArtifact(
  scene: string,
  hash: string,
  { files, sourceMaps = new Map() }: ModuleFiles,
  tempFolder: string,
): ModuleArtifact {
  const folder = mkdtempSync(join(tempFolder, 'artifact-'));
  for (const [file, contents] of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), contents);
  }
  for (const [file, map] of sourceMaps) writeFileSync(join(folder, `${file}.map`), map);
  return {
    kind: 'module',
    scene,
    hash,
    folder,
    entry: ENTRY,
    files: [...files.keys()],
    mappedFiles: [...sourceMaps.keys()],
  };
}

/** Searches the code that was bundled. */
export function hasInCode(artifact: Artifact, pattern: RegExp): boolean {
  return (
    artifact.kind === 'module' &&
    artifact.mappedFiles.some((file) =>
      pattern.test(readFileSync(join(artifact.folder, file), 'latin1')),
    )
  );
}

/** An APK renames `.gz` files, and Capacitor serves the start page for a name without a dot. */
export function assetFile(source: string, hash: string): string {
  const plain = basename(source)
    .normalize()
    .replace(/[^\w.-]/g, '_');
  const name = /\.\w+$/.test(plain) && !plain.endsWith('.gz') ? plain : `${plain}.bin`;
  return `assets/${hash.slice(0, 12)}-${name}`;
}
