import { realpathSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type * as Esbuild from 'esbuild';
import { UsageError } from '../errors.ts';
import { distFolder } from '../installation.ts';
import type { SceneFile } from '../project/scenes.ts';
import { assetFile, assetsPlugin, type Assets } from './assets.ts';
import { checkBundlerFeatures } from './bundler-features.ts';
import { hashAsSource, hashCode } from './hash.ts';

export interface CompileOptions {
  /** The project's root. Source maps give paths from here. */
  root: string;
  /** Experiments change the build through this. */
  adjust?: (options: Esbuild.BuildOptions) => Esbuild.BuildOptions;
}

export interface Compiled {
  code: string;
  sourceMap: string;
  hash: string;
  /** As `hash`, with each asset named as it would be with LF line endings. */
  sourceHash: string;
  notices: string[];
  assets: Assets;
  /** The modules that went in, each with its imports. */
  inputs: Esbuild.Metafile['inputs'];
}

type Target = 'node' | 'browser';

/** Bundles a scene without minifying or lowering anything that could change its arithmetic. */
export async function compile(scene: SceneFile, platform: Target, { root, adjust = (same) => same }: CompileOptions): Promise<Compiled> {
  const assets: Assets = new Map();
  const realRoot = realpathSync(root);
  const options = adjust({ ...buildOptions(platform, realRoot, assets), entryPoints: [scene.path] });
  const { outputFiles = [], metafile } = await loadEsbuild().build(options).catch((error: unknown) => {
    throw describeBuildFailure(scene, error);
  });
  const [code, sourceMap] = ['.mjs', '.mjs.map'].map((ending) => outputFiles.find(({ path }) => path.endsWith(ending))!.text);
  const { inputs } = metafile!;
  const notices = checkBundlerFeatures(scene.file, code!, sourceMap!);
  const hash = hashCode(code!, Object.keys(inputs), realRoot);
  const renamed = code!.replace(/assets\/[\da-f]{12}-[\w.-]+/g, (file) => sourceName(file, assets));
  const sourceHash = renamed === code ? hash : hashCode(renamed, Object.keys(inputs), realRoot);
  return { code: code!, sourceMap: sourceMap!, hash, sourceHash, notices, assets, inputs };
}

export function sourceName(file: string, assets: Assets): string {
  const asset = assets.get(file);
  return asset && file.startsWith('assets/') ? assetFile(asset.source, hashAsSource(asset.bytes)) : file;
}

/** Whether Node would find the same file for every import of a browser's build. Asking is far quicker than building again. */
export async function resolvesAlikeOnNode({ inputs }: Compiled, root: string): Promise<boolean> {
  const realRoot = realpathSync(root);
  const imports = Object.entries(inputs).flatMap(([importer, module]) => module.imports.map((found) => ({ importer, ...found })));
  if (imports.length === 0) return Object.keys(inputs).length > 0;
  let isAlike = false;
  const asker: Esbuild.Plugin = {
    name: 'samesim-resolve',
    setup: (build) => build.onStart(async () => {
      const answers = await Promise.all(imports.map(async ({ importer, original, path, kind, external }) => {
        const onNode = await build.resolve(original ?? path, { kind, resolveDir: dirname(resolve(realRoot, importer)) });
        return external ? onNode.external : onNode.path + onNode.suffix === resolve(realRoot, path);
      }));
      isAlike = !answers.includes(false);
    }),
  };
  await loadEsbuild().build({ ...buildOptions('node', realRoot, new Map()), plugins: [kitPlugin, asker] });
  return isAlike;
}

function buildOptions(platform: Target, root: string, assets: Assets): Esbuild.BuildOptions {
  return {
    absWorkingDir: root,
    outfile: 'scene.mjs',
    write: false,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    platform,
    // Any list at all turns off the `module` condition, which Node itself does not use.
    conditions: platform === 'node' ? [] : ['module', 'production'],
    define: { 'process.env.NODE_ENV': '"production"' },
    external: ['node:*'],
    sourcemap: 'external',
    sourcesContent: false,
    legalComments: 'none',
    metafile: true,
    logLevel: 'silent',
    plugins: [kitPlugin, builtinsPlugin, assetsPlugin(assets)],
  };
}

/** `require` skips the scan for named exports that `import` makes of a CommonJS file. */
function loadEsbuild(): typeof Esbuild {
  return createRequire(import.meta.url)('esbuild') as typeof Esbuild;
}

/** A scene gets the kit of the samesim that runs it, and never the harness itself. */
const kitPlugin: Esbuild.Plugin = {
  name: 'samesim-kit',
  setup(build) {
    build.onResolve({ filter: /^samesim(\/(portable-math|recorder))?$/ }, ({ path }) => ({
      path: join(distFolder, 'kit', `${path.split('/')[1] ?? 'define-scene'}.js`),
    }));
  },
};

/** Engines mention Node's modules in branches that a browser never takes. An installed package of the same name comes first. */
const builtinsPlugin: Esbuild.Plugin = {
  name: 'samesim-builtins',
  setup(build) {
    if (build.initialOptions.platform === 'node') return;
    const filter = new RegExp(`^(${builtinModules.join('|')})$`);
    build.onResolve({ filter }, async ({ path, pluginData, importer, kind, resolveDir }) => {
      if (pluginData === filter) return undefined;
      const { errors } = await build.resolve(path, { importer, kind, resolveDir, pluginData: filter });
      return errors.length > 0 ? { path, external: true } : undefined;
    });
  },
};

function describeBuildFailure(scene: SceneFile, error: unknown): unknown {
  const [first, ...others] = (error as Partial<Esbuild.BuildFailure>).errors ?? [];
  if (!first) return error;
  const where = first.location ? `${first.location.file}:${first.location.line}:${first.location.column + 1}: ` : '';
  const fix = /^Could not resolve "[^./]/.test(first.text) ? '. Install the package, or correct the import.' : '';
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return new UsageError(`${scene.file} does not build: ${where}${first.text}${more}${fix}`);
}
