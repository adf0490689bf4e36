import { realpathSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Esbuild from 'esbuild';
import { UsageError } from '../errors.ts';
import { distFolder } from '../installation.ts';
import type { SceneFile } from '../project/scenes.ts';
import { assetsPlugin, type Assets } from './assets.ts';
import { hashCode } from './hash.ts';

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
  assets: Assets;
}

/** Bundles a scene without minifying or lowering anything that could change its arithmetic. */
export async function compile(scene: SceneFile, platform: 'node' | 'browser', { root, adjust = (same) => same }: CompileOptions): Promise<Compiled> {
  const assets: Assets = new Map();
  const realRoot = realpathSync(root);
  const options = adjust({
    entryPoints: [scene.path],
    absWorkingDir: realRoot,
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
    loader: { '.txt': 'text' },
    plugins: [kitPlugin, builtinsPlugin, assetsPlugin(assets)],
  });
  // `require` skips the scan for named exports that `import` makes of a CommonJS file.
  const esbuild = createRequire(import.meta.url)('esbuild') as typeof Esbuild;
  const { outputFiles = [], metafile } = await esbuild.build(options).catch((error: unknown) => {
    throw describeBuildFailure(scene, error);
  });
  const [code, sourceMap] = ['.mjs', '.mjs.map'].map((ending) => outputFiles.find(({ path }) => path.endsWith(ending))!.text);
  return { code: code!, sourceMap: sourceMap!, hash: hashCode(code!, Object.keys(metafile!.inputs), realRoot), assets };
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
