import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import type * as Esbuild from 'esbuild';
import { UsageError } from '../../contract/errors.ts';
import type { SceneFile } from '../../project/scenes.ts';
import { isFile } from '../../system/folders.ts';
import { unique } from '../../system/lists.ts';
import type { BuildOptions, BuildRequest } from '../builder.ts';
import { ENTRY } from '../module-artifact.ts';
import { assetsPlugin, sourceName, type Assets } from './assets.ts';
import { checkBundlerFeatures } from './bundler-features.ts';
import { hashCode } from './hash-code.ts';
import { builtinsPlugin, kitPlugin, packagesPlugin } from './plugins.ts';

export interface Compiled {
  code: Buffer;
  sourceMap?: Buffer;
  /** The same in any folder. */
  hash: string;
  /** As `hash`, with each asset named as it would be with LF line endings. */
  sourceHash: string;
  assets: Assets['files'];
  /** Every file that went in. */
  inputs: string[];
  /** Paths at which an asset was looked for. */
  lookedAt: string[];
  /** Each module's imports. */
  modules: Esbuild.Metafile['inputs'];
  notices: string[];
}

type CompileRequest = Pick<BuildRequest, 'scene' | 'root' | keyof BuildOptions>;

/** Bundles a scene without minifying or lowering anything that could change its arithmetic. */
export async function compile(
  request: CompileRequest,
  platform: 'node' | 'browser',
): Promise<Compiled> {
  const { scene, powerFunction } = request;
  const root = realpathSync(request.root);
  const assets: Assets = { files: new Map(), read: [], lookedAt: [] };
  const options = {
    ...optionsFor({ ...request, root }, platform, assets),
    write: false,
    metafile: true,
  } as const;
  const { outputFiles, metafile } = await loadEsbuild()
    .build(options)
    .catch((error: unknown) => {
      throw describeBuildFailure(scene, error);
    });
  const output = (ending: string): Buffer =>
    asBuffer(outputFiles.find(({ path }) => path.endsWith(ending))?.contents);
  const sourceMap = output('.mjs.map');
  const code =
    powerFunction === undefined ? output('.mjs') : replacePower(output('.mjs'), powerFunction);
  const text = code.toString();
  const modules = Object.keys(metafile.inputs);
  const hash = hashCode(text, modules, root);
  const renamed = text.replace(/assets\/[\da-f]{12}-[\w.-]+/g, (file) =>
    sourceName(file, assets.files.get(file)),
  );
  return {
    code,
    sourceMap,
    hash,
    sourceHash: renamed === text ? hash : hashCode(renamed, modules, root),
    assets: assets.files,
    inputs: unique([...modules.flatMap((module) => fileOf(module, root)), ...assets.read]),
    lookedAt: [scene.path, ...assets.lookedAt],
    modules: metafile.inputs,
    notices: checkBundlerFeatures(scene.file, text, sourceMap),
  };
}

function optionsFor(
  { scene, root, preload, powerFunction, packagesFrom }: CompileRequest,
  platform: 'node' | 'browser',
  assets: Assets,
): Esbuild.BuildOptions {
  const withPreload = `import ${JSON.stringify(preload)};\nexport { default } from ${JSON.stringify(scene.path)};`;
  return {
    ...(preload === undefined
      ? { entryPoints: [scene.path] }
      : { stdin: { contents: withPreload, resolveDir: dirname(scene.path) } }),
    absWorkingDir: root,
    outfile: ENTRY,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    supported: powerFunction === undefined ? {} : { 'exponent-operator': false },
    platform,
    // Any list at all turns off the `module` condition, which Node itself does not use.
    conditions: platform === 'node' ? [] : ['module', 'production'],
    define: { 'process.env.NODE_ENV': '"production"' },
    external: ['node:*'],
    sourcemap: 'external',
    sourcesContent: false,
    legalComments: 'none',
    logLevel: 'silent',
    plugins: [
      kitPlugin,
      builtinsPlugin,
      assetsPlugin(assets),
      ...(packagesFrom ? [packagesPlugin(packagesFrom)] : []),
    ],
  };
}

/** `require` skips the scan for named exports that `import` makes of a CommonJS file. */
function loadEsbuild(): typeof Esbuild {
  return createRequire(import.meta.url)('esbuild') as typeof Esbuild;
}

function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array = new Uint8Array()): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** esbuild declares its stand-in for `**` on a line of its own, so the source map still holds. */
function replacePower(code: Buffer, functionSource: string): Buffer {
  return Buffer.from(
    code.toString().replace(/^(var __pow\d* = )Math\.pow;$/m, `$1${functionSource};`),
  );
}

/** The metafile adds a suffix or attributes to some paths, and also lists modules that are no file. */
function fileOf(module: string, root: string): string[] {
  if (/^(\(disabled\):|<)/.test(module)) return [];
  const whole = resolve(root, module);
  return [
    /[?#]| with \{/.test(module) && !isFile(whole)
      ? whole.replace(/([?#][^\\/]*| with \{.*\})$/, '')
      : whole,
  ];
}

function describeBuildFailure(scene: SceneFile, error: unknown): unknown {
  const [first, ...others] = (error as Partial<Esbuild.BuildFailure>).errors ?? [];
  if (!first) return error;
  const where = first.location
    ? `${first.location.file}:${first.location.line}:${first.location.column + 1}: `
    : '';
  const fix = /^Could not resolve "[^./]/.test(first.text)
    ? '. Install the package, or correct the import.'
    : '';
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return new UsageError(`${scene.file} does not build: ${where}${first.text}${more}${fix}`);
}
