import { realpathSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '../errors.ts';
import type { NativeBundle } from '../native/programs.ts';
import type { SceneFile } from '../project/scenes.ts';
import { compile, resolvesAlikeOnNode, sourceName, type CompileOptions, type Compiled } from './compile.ts';
import { hashAsSource, hashBytes, hashParts } from './hash.ts';

export const BROWSER_ENTRY = 'scene.mjs';
const NODE_ENTRY = 'scene.node.mjs';

/** A scene's release build, in a temporary folder. */
export interface Bundle {
  scene: string;
  /** Covers the code, the assets, the replay and a native scene's sources. It is the same in any folder. */
  hash: string;
  /** The same, whatever the line endings of text. */
  sourceHash: string;
  /** The files that went in. */
  inputs: string[];
  notices: string[];
  folder: string;
  /** The ES module that every runtime but Node imports. */
  browserEntry: string;
  /** Another file only if Node resolves other modules than a browser does. */
  nodeEntry: string;
  /** Every file that a run may need, from `folder`, with forward slashes. Source maps lie beside the entries and are not listed. */
  files: string[];
  /** For a native scene. The entries then run its wasm32 build. */
  native?: NativeBundle;
}

export async function buildBundle(scene: SceneFile, tempFolder: string, options: CompileOptions): Promise<Bundle> {
  // A server-only scene still runs on Node, and says on the other platforms why it cannot.
  const browser = await compile(scene, 'browser', options).catch(failingModule);
  const node = !options.adjust && await resolvesAlikeOnNode(browser, options.root) ? browser : await compile(scene, 'node', options);
  const nodeEntry = node.hash === browser.hash ? BROWSER_ENTRY : NODE_ENTRY;
  const entries = new Map([[nodeEntry, node], [BROWSER_ENTRY, browser]]);
  const assets = new Map([...node.assets, ...browser.assets].sort(([a], [b]) => (a < b ? -1 : 1)));
  const folder = await mkdtemp(join(tempFolder, 'bundle-'));
  await Promise.all([
    ...[...entries].flatMap(([file, { code, sourceMap }]) => [write(folder, file, code), write(folder, `${file}.map`, sourceMap)]),
    ...[...assets].map(([file, { bytes }]) => write(folder, file, bytes)),
  ]);
  const asSources = [...assets].map(([file, { bytes }]) => [sourceName(file, assets), hashAsSource(bytes)]).sort();
  const modules = Object.keys({ ...node.inputs, ...browser.inputs }).map((input) => resolve(realpathSync(options.root), input));
  return {
    scene: scene.name,
    hash: hashParts([browser.hash, node.hash, ...[...assets].flatMap(([file, { bytes }]) => [file, hashBytes(bytes)])]),
    sourceHash: hashParts([browser.sourceHash, node.sourceHash, ...asSources.flat()]),
    inputs: [...modules, ...[...assets.values()].map(({ source }) => source)],
    notices: [...new Set([...browser.notices, ...node.notices])],
    folder,
    browserEntry: BROWSER_ENTRY,
    nodeEntry,
    files: [...entries.keys(), ...assets.keys()],
  };
}

export async function addToBundle(bundle: Bundle, file: string, contents: string | Uint8Array): Promise<Bundle> {
  await write(bundle.folder, file, contents);
  return { ...bundle, hash: hashParts([bundle.hash, file, contents]), sourceHash: hashParts([bundle.sourceHash, file, contents]), files: [...bundle.files, file] };
}

function failingModule(error: unknown): Compiled {
  const code = `throw new Error(${JSON.stringify(`This scene builds only for Node. ${messageOf(error)}`)});\n`;
  return { code, sourceMap: '{"version":3,"sources":[],"names":[],"mappings":""}', hash: 'none', sourceHash: 'none', notices: [], assets: new Map(), inputs: {} };
}

async function write(folder: string, file: string, contents: string | Uint8Array): Promise<void> {
  const path = join(folder, file);
  if (file.includes('/')) await mkdir(dirname(path), { recursive: true });
  await writeFile(path, contents);
}
