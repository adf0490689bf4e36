import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { isFile } from '../../system/folders.ts';
import { hashAsSource, hashBytes, hashParts } from '../../system/hash.ts';
import { unique } from '../../system/lists.ts';
import type { Build, Builder } from '../builder.ts';
import { BUNDLER } from '../bundler.ts';
import { writeModuleArtifact } from '../module-artifact.ts';
import { withServedFolders } from '../served-folders.ts';
import { layOut } from './layout.ts';
import { linkPackages } from './link-packages.ts';
import { replacePower } from './replace-power.ts';
import { runVite } from './run-vite.ts';

/** Builds a scene as the project builds a release. Nothing is cached: plugins can read anything. */
export const viteBuilder: Builder = {
  ...BUNDLER,
  async build(request) {
    const { scene, packagesFrom, powerFunction, context } = request;
    if (packagesFrom) linkPackages(packagesFrom);
    const output = await runVite(request);
    const built = layOut(output.files);
    const asSource = output.hasRawCrlf
      ? layOut((await runVite(request, { normalizesRawText: true })).files)
      : built;
    const contents = powerFunction === undefined ? built : await replacePower(built, powerFunction);
    const bundleHash = hashFiles(contents.files, hashBytes);
    const artifact = writeModuleArtifact(scene.name, bundleHash, contents, context.tempFolder);
    const build: Build = {
      artifacts: new Map([
        ['browser', artifact],
        ['node', artifact],
      ]),
      failures: new Map(),
      bundleHash,
      sourceHash: hashFiles(asSource.files, hashAsSource),
      inputs: unique([...output.inputs].flatMap(fileOf)),
      notices: [],
    };
    const { publicFolder: folder } = output;
    const served = folder && existsSync(folder) ? [{ urlPath: '', folder }] : [];
    return withServedFolders(build, served, context);
  },
};

function hashFiles(files: Map<string, Buffer>, hash: (bytes: Buffer) => string): string {
  return hashParts([...files].map(([file, bytes]) => `${file} ${hash(bytes)}`).sort());
}

/** A module's id may end in a query, or be no file at all. */
function fileOf(id: string): string[] {
  const path = id.replace(/\?.*/, '');
  return isAbsolute(path) && isFile(path) ? [resolve(path)] : [];
}
