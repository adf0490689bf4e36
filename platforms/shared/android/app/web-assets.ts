import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Bundle } from '../../../../harness/build/bundle.ts';
import { hashParts } from '../../../../harness/build/hash.ts';
import { hostScript, version } from '../../../../harness/installation.ts';
import { bundleFolder, CONTENTS_FILE, MANIFEST_FILE, type AppContents, type BundleManifest } from './layout.ts';

// On an older WebView, Capacitor puts its bridge after <head>. The policy lets the page reach the app's own files and nothing else.
const PAGE = `<!doctype html><html><head><meta charset="utf-8"><title>samesim</title><link rel="icon" href="data:,">
<meta http-equiv="content-security-policy" content="default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:">
</head><body><script type="module" src="/samesim-host.js"></script></body></html>
`;

/** Fills `folder` with a start page, and a page for each bundle beside its files. */
export async function writeWebAssets(folder: string, all: readonly Bundle[]): Promise<void> {
  const bundles = all.filter(runsInPage);
  const write = async (file: string, contents: string | Uint8Array): Promise<void> => {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await writeFile(join(folder, file), contents);
  };
  await rm(folder, { recursive: true, force: true });
  const contents: AppContents = { probe: probeHash(), bundles: bundles.map(({ scene, hash }) => ({ scene, hash })) };
  await write('index.html', PAGE);
  await write('samesim-host.js', await readFile(hostScript('android')));
  await write(CONTENTS_FILE, JSON.stringify(contents));
  for (const bundle of bundles) {
    const manifest: BundleManifest = { hash: bundle.hash, files: [] };
    for (const file of pageFiles(bundle)) {
      const bytes = await readFile(join(bundle.folder, file));
      manifest.files.push([file, sha256(bytes)]);
      await write(`${bundleFolder(bundle.hash)}/${file}`, bytes);
    }
    await write(`${bundleFolder(bundle.hash)}/index.html`, PAGE);
    await write(`${bundleFolder(bundle.hash)}/${MANIFEST_FILE}`, JSON.stringify(manifest));
  }
}

/** A native scene does so only through its wasm32 build. */
export function runsInPage({ native }: Bundle): boolean {
  return native === undefined || 'file' in (native.programs.wasm32 ?? {});
}

export function pageFiles({ files, browserEntry, nodeEntry }: Bundle): string[] {
  return files.filter((file) => file === browserEntry || file !== nodeEntry);
}

export function probeHash(): string {
  return hashParts([version, readFileSync(hostScript('android'))]);
}

function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
