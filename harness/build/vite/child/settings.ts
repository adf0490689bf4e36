// Overrides what a config says of where a build starts and where it goes. How it compiles stays.
import { dirname, resolve } from 'node:path';
import type { BuildEnvironmentOptions, Plugin, Rolldown, UserConfig } from 'vite';
import { projectPath } from '../../../project/project.ts';
import { ENTRY } from '../../module-artifact.ts';
import type { Observations, ViteJob } from '../job.ts';
import { CHUNK_NAMES, nameAsset, WORKER_NAMES } from '../layout.ts';
import { ENTRY_ID } from './modules.ts';

const DEFAULT_INLINE_LIMIT = 4096;

interface Setup {
  job: ViteJob;
  seen: Observations;
  isRolldown: boolean;
  /** A worker is a build of its own, with its own plugins. */
  createPlugins: () => Plugin[];
}

type BundlerOptions = Rolldown.RolldownOptions;
type WithBundlerOptions = Partial<Record<'rollupOptions' | 'rolldownOptions', BundlerOptions>>;

/** It changes the config in place and last, since what a hook returns is only merged in. */
export function settingsPlugin(setup: Setup): Plugin {
  let flipped: Pick<BuildEnvironmentOptions, 'minify'> = {};
  return {
    name: 'samesim:settings',
    enforce: 'post',
    config: {
      order: 'post',
      handler(config) {
        config.base = '/';
        config.experimental = {
          ...config.experimental,
          renderBuiltUrl: (file, { type }) => (type === 'public' ? `/${file}` : { relative: true }),
        };
        const minify = config.environments?.client?.build?.minify ?? config.build?.minify;
        if (setup.job.flipsMinifying) flipped = { minify: minify === false };
        config.build = overrideBuild({ ...config.build, ...flipped }, setup);
        config.worker = overrideWorker(config.worker ?? {}, setup);
      },
    },
    configEnvironment: {
      order: 'post',
      handler(name, environment) {
        if (name === 'client')
          environment.build = overrideBuild({ ...environment.build, ...flipped }, setup);
      },
    },
    configResolved({ plugins }) {
      // Here plugins copy, pack and upload a release. It runs even if nothing is written.
      for (const plugin of plugins) Reflect.deleteProperty(plugin, 'closeBundle');
    },
  };
}

function overrideBuild(build: BuildEnvironmentOptions, setup: Setup): BuildEnvironmentOptions {
  return {
    ...overrideBundler(build, ENTRY, setup, {
      input: ENTRY_ID,
      preserveEntrySignatures: 'allow-extension',
      // A library leaves its dependencies to the app, and here the scene is the app.
      ...(build.lib && { external: undefined }),
    }),
    lib: false,
    ssr: false,
    watch: null,
    write: false,
    outDir: setup.job.outDir,
    sourcemap: 'hidden',
    manifest: false,
    ssrManifest: false,
    license: false,
    chunkImportMap: false,
    modulePreload: false,
    reportCompressedSize: false,
    assetsInlineLimit(file, contents) {
      setup.seen.inputs.add(file);
      // Text stays a file, so that its line endings do not enter the code.
      if (!contents.includes(0)) return false;
      const { assetsInlineLimit: limit = DEFAULT_INLINE_LIMIT } = build;
      return typeof limit === 'function' ? limit(file, contents) : contents.length < limit;
    },
  };
}

function overrideWorker(
  worker: NonNullable<UserConfig['worker']>,
  setup: Setup,
): UserConfig['worker'] {
  const { plugins = [] } = worker;
  return {
    ...overrideBundler(worker, WORKER_NAMES, setup),
    // Vite still takes a plain list, with a warning.
    plugins: () => [typeof plugins === 'function' ? plugins() : plugins, setup.createPlugins()],
  };
}

function overrideBundler<Section extends WithBundlerOptions>(
  { rollupOptions, rolldownOptions, ...section }: Section,
  entryFileNames: string,
  { job, isRolldown }: Setup,
  overrides: BundlerOptions = {},
): Omit<Section, keyof WithBundlerOptions> & WithBundlerOptions {
  const given = (isRolldown ? rolldownOptions : undefined) ?? rollupOptions ?? {};
  const output: Rolldown.OutputOptions = {
    ...[given.output].flat()[0],
    format: 'es',
    dir: job.outDir,
    file: undefined,
    preserveModules: false,
    entryFileNames,
    chunkFileNames: CHUNK_NAMES,
    assetFileNames: ({ names, source }) => nameAsset(names[0] ?? 'asset', Buffer.from(source)),
    sourcemapFileNames: undefined,
    sourcemapPathTransform: (source, map) => projectPath(job, resolve(dirname(map), source)),
  };
  // It would override `build.sourcemap`.
  delete output.sourcemap;
  if (job.flipsMinifying) delete output.minify;
  const options = { ...given, ...overrides, output };
  if (!isRolldown) return { ...section, rollupOptions: options };
  // Its comments would name each module's path.
  const experimental = { ...given.experimental, attachDebugInfo: 'none' } as const;
  return { ...section, rolldownOptions: { ...options, experimental } };
}
