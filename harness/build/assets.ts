import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import type { Loader, OnLoadResult, Plugin } from 'esbuild';
import { decodeText, encodingOf } from '../project/text-file.ts';
import { hashBytes } from './hash.ts';
import { wasmModuleSource } from './wasm-import.ts';

/** The files that go beside the code, by their path in the bundle. */
export type Assets = Map<string, { source: string; bytes: Buffer }>;

const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
const BINARY_FILE = /\.(wasm|bin|dat|data|glb|gltf|obj|png|jpe?g|webp|gif|svg|ktx2|wav|ogg|mp3|csv)$/i;
const URL_OF_FILE = /(new\s+URL\(\s*)(["'`])([^"'`\n$]+)\2(?=\s*,\s*import\.meta\.url\s*,?\s*\))/g;
// It starts from the ending, which is quick to find in megabytes of base64. A base of "<deleted>" marks a loader that has its WASM inline.
const WASM_NAME = /\.wasm["'`](?!\s*,\s*["']<)(?<=["'`](?:\.\/)?([\w-][\w.-]*\.wasm).)/g;

/** Collects the files that a scene's modules refer to, which esbuild alone leaves behind. */
export function assetsPlugin(assets: Assets): Plugin {
  const addAsset = (path: string): string => {
    const bytes = readFileSync(path);
    const file = assetFile(path, hashBytes(bytes));
    assets.set(file, { source: path, bytes });
    return `./${file}`;
  };

  const loadSource = (path: string): OnLoadResult | undefined => {
    const bytes = readFileSync(path);
    const isUtf16 = encodingOf(bytes) !== 'utf-8';
    if (!isUtf16 && !bytes.includes('import.meta.url') && !bytes.includes('.wasm')) return undefined;
    const source = (isUtf16 ? decodeText(bytes) : undefined) ?? bytes.toString();
    const contents = source.replace(URL_OF_FILE, (reference, start: string, quote: string, target: string) => {
      const found = [target, decodeUrl(target)].map((name) => resolve(dirname(path), name)).find(isFile);
      return found === undefined ? reference : `${start}${quote}${addAsset(found)}${quote}`;
    });
    // Emscripten's loaders join a bare name to their own folder, which is now the bundle's.
    for (const [, name] of contents.matchAll(WASM_NAME)) {
      const sibling = resolve(dirname(path), name!);
      const other = assets.get(name!);
      if (!isFile(sibling)) continue;
      const wasm = readFileSync(sibling);
      if (other && !wasm.equals(other.bytes)) throw new Error(`Two different files are named ${name}. Load one through new URL(..., import.meta.url).`);
      assets.set(name!, { source: sibling, bytes: wasm });
    }
    return contents === source && !isUtf16 ? undefined : { contents, loader: extname(path).replace(/^\.[cm]?/, '') as Loader };
  };

  return {
    name: 'samesim-assets',
    setup(build) {
      build.onLoad({ filter: /./, namespace: 'file' }, ({ path, suffix, with: attributes }) => {
        if (attributes.type !== undefined) return undefined;
        if (suffix === '?raw' || path.endsWith('.txt')) return { contents: decodeText(readFileSync(path)) ?? readFileSync(path), loader: 'text' };
        if (suffix !== '?url' && !BINARY_FILE.test(path)) return SOURCE_FILE.test(path) ? loadSource(path) : undefined;
        const url = `new URL(${JSON.stringify(addAsset(path))}, import.meta.url).href`;
        const linked = suffix === '' && path.endsWith('.wasm') ? wasmModuleSource(readFileSync(path), url) : undefined;
        return { contents: linked ?? `export default ${url};`, loader: 'js' };
      });
    },
  };
}

export function assetFile(source: string, hash: string): string {
  return `assets/${hash.slice(0, 12)}-${safeName(basename(source))}`;
}

/** An APK renames `.gz` files, and Capacitor serves the start page for a name without a dot. */
function safeName(name: string): string {
  const plain = name.normalize().replace(/[^\w.-]/g, '_');
  return /\.\w+$/.test(plain) && !plain.endsWith('.gz') ? plain : `${plain}.bin`;
}

function decodeUrl(target: string): string {
  try {
    return decodeURIComponent(target.replace(/[?#].*/, ''));
  } catch {
    return target;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
