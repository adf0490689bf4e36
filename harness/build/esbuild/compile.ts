import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type * as Esbuild from 'esbuild';
import { BuildError } from '../../contract/errors.ts';
import type { SceneFile } from '../../project/scenes.ts';
import { isFile } from '../../system/folders.ts';
import { hashParts } from '../../system/hash.ts';
import { unique } from '../../system/lists.ts';
import type { BuildOptions, BuildRequest } from '../builder.ts';
import { withPowerFunction } from '../bundler.ts';
import { ENTRY } from '../module-artifact.ts';
import { assetsPlugin, sourceName, type Assets } from './assets.ts';
import { checkBundlerFeatures } from './bundler-features.ts';
import { hashCode } from './hash-code.ts';
import { builtinsPlugin, kitPlugin, packagesPlugin } from './plugins.ts';
import { runEsbuild } from './run-esbuild.ts';
import { WorkerNames, type WorkerEntry } from './workers.ts';

export interface Script {
  code: Buffer;
  sourceMap?: Buffer;
}

export interface Compiled {
  /** The scene's and its workers', by path in the artifact. */
  scripts: Map<string, Script>;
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

/** A classic script's wrapper indents the lines on which `hashCode` looks for paths. */
const INDENT_BEFORE_PATH = /^ {2}(?=\/\/ | {2}(?:async )?")/gm;

type CompileRequest = Pick<BuildRequest, 'scene' | 'root' | keyof BuildOptions>;

interface CompiledScript
  extends Script, Pick<Compiled, 'hash' | 'sourceHash' | 'modules' | 'notices'> {
  file: string;
}

/** One of the files to build. Without `worker`, it is the scene's. */
interface Output {
  file: string;
  worker?: WorkerEntry;
  platform: 'node' | 'browser';
  assets: Assets;
}

/** Bundles a scene without lowering, and unless asked without minifying, anything that could change its arithmetic. */
export async function compile(
  given: CompileRequest,
  platform: 'node' | 'browser',
): Promise<Compiled> {
  const request = { ...given, root: realpathSync(given.root) };
  const assets: Assets = { files: new Map(), read: [], lookedAt: [], workers: new WorkerNames() };
  const main = await compileScript(request, { file: ENTRY, platform, assets });
  const scripts = [main];
  // The loop also reaches the workers that workers start.
  for (const [file, worker] of assets.workers.entries)
    scripts.push(await compileScript(request, { file, worker, platform, assets }));
  const joined = (key: 'hash' | 'sourceHash'): string =>
    scripts.length === 1 ? main[key] : hashParts(scripts.map((script) => script[key]));
  const modules = scripts.flatMap((script) => Object.entries(script.modules));
  return {
    scripts: new Map(scripts.map(({ file, code, sourceMap }) => [file, { code, sourceMap }])),
    hash: joined('hash'),
    sourceHash: joined('sourceHash'),
    assets: assets.files,
    inputs: unique([...modules.flatMap(([name]) => fileOf(name, request.root)), ...assets.read]),
    lookedAt: [request.scene.path, ...assets.lookedAt],
    modules: Object.fromEntries(modules),
    notices: scripts.flatMap(({ notices }) => notices),
  };
}

async function compileScript(request: CompileRequest, output: Output): Promise<CompiledScript> {
  const { scene, root, powerFunction } = request;
  const { file, worker, assets } = output;
  const { outputFiles, metafile } = await runEsbuild(optionsFor(request, output)).catch(
    (error: unknown) => {
      throw describeBuildFailure(scene, error);
    },
  );
  const contentsOf = (ending: string): Buffer =>
    asBuffer(outputFiles.find(({ path }) => path.endsWith(ending))?.contents);
  const sourceMap = contentsOf('.mjs.map');
  const numbered = assets.workers.number(contentsOf('.mjs'));
  const code =
    powerFunction === undefined ? numbered : withPowerFunction(numbered.toString(), powerFunction);
  // One character to a byte. Megabytes are far slower to decode and search as UTF-8.
  const text = code.toString('latin1');
  const modules = Object.keys(metafile.inputs);
  const isClassic = worker?.isModule === false;
  const hashOf = (script: string): string =>
    hashCode(isClassic ? script.replace(INDENT_BEFORE_PATH, '') : script, modules, root);
  const hash = hashOf(text);
  const renamed = text.replace(/assets\/[\da-f]{12}-[\w.-]+/g, (asset) =>
    sourceName(asset, assets.files.get(asset)),
  );
  // In a classic script esbuild puts an empty object in the place of `import.meta`.
  const asWritten = isClassic ? text.replace(/\bimport_meta\d*/g, 'import.meta') : text;
  return {
    file,
    code,
    sourceMap,
    hash,
    sourceHash: renamed === text ? hash : hashOf(renamed),
    modules: metafile.inputs,
    notices: checkBundlerFeatures(scene.file, asWritten, sourceMap),
  };
}

function entryFor({ scene, preload }: CompileRequest, worker?: WorkerEntry): Esbuild.BuildOptions {
  const path = worker?.path ?? scene.path;
  if (preload === undefined) return { entryPoints: [path] };
  const use = worker ? 'import' : 'export { default } from';
  const contents = `import ${JSON.stringify(preload)};\n${use} ${JSON.stringify(path)};`;
  return {
    stdin: { contents, resolveDir: dirname(scene.path) },
    // A package that claims to have no side effects would lose its worker's whole script.
    ignoreAnnotations: worker !== undefined,
  };
}

function optionsFor(
  request: CompileRequest,
  { file, worker, platform, assets }: Output,
): Esbuild.BuildOptions {
  const { root, powerFunction, packagesFrom, flipsMinifying } = request;
  const isClassic = worker?.isModule === false;
  return {
    ...entryFor(request, worker),
    absWorkingDir: root,
    outfile: file,
    bundle: true,
    format: isClassic ? 'iife' : 'esm',
    target: 'es2022',
    minify: flipsMinifying,
    supported: powerFunction === undefined ? {} : { 'exponent-operator': false },
    platform,
    // Any list at all turns off the `module` condition, which Node itself does not use.
    conditions: platform === 'node' ? [] : ['module', 'production'],
    define: {
      'process.env.NODE_ENV': '"production"',
      ...(isClassic && { 'import.meta.url': 'globalThis.location.href' }),
    },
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

function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array = new Uint8Array()): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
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
  const fix = fixFor(first.text);
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return new BuildError(scene.file, `${where}${first.text}${more}${fix}`);
}

function fixFor(error: string): string {
  if (/^Could not resolve "[^./]/.test(error))
    return '. Install the package, or correct the import.';
  // Only a classic worker is built in this format.
  return error.includes('"iife"')
    ? ". For a module worker, write the options inside the call: new Worker(new URL('./file', import.meta.url), { type: 'module' })"
    : '';
}
