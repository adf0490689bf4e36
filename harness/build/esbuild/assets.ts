import { readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { Loader, OnLoadResult, Plugin } from 'esbuild';
import { isFile } from '../../system/folders.ts';
import { hashAsSource, hashBytes } from '../../system/hash.ts';
import { decodeText, encodingOf } from '../../system/text-file.ts';
import { assetFile } from '../module-artifact.ts';
import { wasmModuleSource } from './wasm-import.ts';
import { sourceNames, startsWorker, workerAt, type WorkerNames } from './workers.ts';

export interface Assets {
  /** The source of each file that goes beside the code, by its path in the artifact. */
  files: Map<string, string>;
  /** Every file that was read. Two with the same name and contents are one asset. */
  read: string[];
  /** Every path that was tried, since a file that appears there changes the build. */
  lookedAt: string[];
  workers: WorkerNames;
}

const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
const BINARY_FILE =
  /\.(wasm|bin|dat|data|glb|gltf|obj|png|jpe?g|webp|gif|svg|ktx2|wav|ogg|mp3|csv)$/i;
const URL_OF_FILE = /(new\s+URL\(\s*)(["'`])([^"'`\n$]+)\2(?=\s*,\s*import\.meta\.url\s*,?\s*\))/g;
// It starts from the ending, which is quick to find in megabytes of base64. A base of "<deleted>" marks a loader that has its WASM inline.
const WASM_NAME = /\.wasm["'`](?!\s*,\s*["']<)(?<=["'`](?:\.\/)?([\w-][\w.-]*\.wasm).)/g;

/** Collects the files that a scene's modules refer to, which esbuild alone leaves behind. */
export function assetsPlugin({ files, read, lookedAt, workers }: Assets): Plugin {
  const addAsset = (path: string): string => {
    const file = assetFile(path, hashBytes(readFileSync(path)));
    files.set(file, path);
    return `./${file}`;
  };

  const findBeside = (module: string, ...names: string[]): string | undefined => {
    const paths = names.map((name) => resolve(dirname(module), name));
    lookedAt.push(...paths);
    const found = paths.find(isFile);
    if (found !== undefined) read.push(found);
    return found;
  };

  const loadSource = (path: string): OnLoadResult | undefined => {
    const bytes = readFileSync(path);
    const isUtf16 = encodingOf(bytes) !== 'utf-8';
    if (!isUtf16 && !bytes.includes('import.meta.url') && !bytes.includes('.wasm'))
      return undefined;
    const source = (isUtf16 ? decodeText(bytes) : undefined) ?? bytes.toString();
    const contents = source.replace(
      URL_OF_FILE,
      (reference, start: string, quote: string, target: string, index: number) => {
        const names = [target, unescape(target.replace(/[?#].*/, ''))];
        const sources = startsWorker(source, index) ? sourceNames(target) : [];
        const found = findBeside(path, ...names, ...sources);
        if (found === undefined) return reference;
        const worker = workerAt(source, index, found);
        const url = worker ? `./${workers.placeholderFor(worker)}` : addAsset(found);
        return `${start}${quote}${url}${quote}`;
      },
    );
    // Emscripten's loaders join a bare name to their own folder, which is now the artifact's.
    for (const [, name = ''] of contents.matchAll(WASM_NAME)) {
      const sibling = findBeside(path, name);
      if (sibling === undefined) continue;
      const isSame = readFileSync(sibling).equals(readFileSync(files.get(name) ?? sibling));
      if (!isSame)
        throw new Error(
          `Two different files are named ${name}. Load one through new URL(..., import.meta.url).`,
        );
      files.set(name, sibling);
    }
    return contents === source && !isUtf16
      ? undefined
      : { contents, loader: extname(path).replace(/^\.[cm]?/, '') as Loader };
  };

  return {
    name: 'samesim-assets',
    setup(build) {
      build.onLoad({ filter: /./, namespace: 'file' }, ({ path, suffix, with: attributes }) => {
        if (attributes.type !== undefined) return undefined;
        if (suffix === '?raw' || path.endsWith('.txt'))
          return { contents: decodeText(readFileSync(path)) ?? readFileSync(path), loader: 'text' };
        if (suffix !== '?url' && !BINARY_FILE.test(path))
          return SOURCE_FILE.test(path) ? loadSource(path) : undefined;
        const url = `new URL(${JSON.stringify(addAsset(path))}, import.meta.url).href`;
        const linked =
          suffix === '' && path.endsWith('.wasm')
            ? wasmModuleSource(readFileSync(path), url)
            : undefined;
        return { contents: linked ?? `export default ${url};`, loader: 'js' };
      });
    },
  };
}

/** The path that an asset would have in the artifact if its text had LF line endings. */
export function sourceName(file: string, source: string | undefined): string {
  return source !== undefined && file.startsWith('assets/')
    ? assetFile(source, hashAsSource(readFileSync(source)))
    : file;
}
