import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ModuleArtifact } from '../../../../harness/contract/artifact.ts';
import type { PlatformContext } from '../../../../harness/contract/platform.ts';
import { hashParts } from '../../../../harness/system/hash.ts';
import { hostScript, version } from '../../../../harness/system/installation.ts';
import { PUBLIC_FOLDER } from '../../served-file.ts';
import {
  bundleFolder,
  CONTENTS_FILE,
  MANIFEST_FILE,
  type AppContents,
  type BundleManifest,
} from './layout.ts';

// On an older WebView, Capacitor puts its bridge after <head>. The policy lets the page reach the app's own files and nothing else.
const PAGE = `<!doctype html><html><head><meta charset="utf-8"><title>samesim</title><link rel="icon" href="data:,">
<meta http-equiv="content-security-policy" content="default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:">
</head><body><script type="module" src="/samesim-host.js"></script></body></html>
`;

/** Fills `folder` with a start page, and a page for each artifact beside its files. */
export async function writeWebAssets(
  folder: string,
  artifacts: readonly ModuleArtifact[],
): Promise<void> {
  const write = async (file: string, contents: string | Uint8Array): Promise<void> => {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await writeFile(join(folder, file), contents);
  };
  await rm(folder, { recursive: true, force: true });
  const contents: AppContents = {
    probe: probeHash(),
    bundles: artifacts.map(({ scene, hash }) => ({ scene, hash })),
  };
  await write('index.html', PAGE);
  await write('samesim-host.js', await readFile(hostScript('android')));
  await write(CONTENTS_FILE, JSON.stringify(contents));
  for (const artifact of artifacts) {
    const manifest: BundleManifest = { hash: artifact.hash, files: [] };
    for (const file of packedFiles(artifact)) {
      const bytes = await readFile(join(artifact.folder, file));
      manifest.files.push([file, sha256(bytes)]);
      await write(`${bundleFolder(artifact.hash)}/${file}`, bytes);
    }
    await write(`${bundleFolder(artifact.hash)}/index.html`, PAGE);
    await write(`${bundleFolder(artifact.hash)}/${MANIFEST_FILE}`, JSON.stringify(manifest));
  }
}

/** An APK drops or renames some files, and public ones may have any name. */
export function packedFiles({ files }: ModuleArtifact): string[] {
  return files.filter((file) => !file.startsWith(PUBLIC_FOLDER));
}

/** What the app holds. A program runs without it. */
export function pagesOf({ artifacts }: Pick<PlatformContext, 'artifacts'>): ModuleArtifact[] {
  return artifacts.filter((artifact) => artifact.kind === 'module');
}

export function probeHash(): string {
  return hashParts([version, readFileSync(hostScript('android'))]);
}

function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
