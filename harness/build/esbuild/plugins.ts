import { existsSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join, relative } from 'node:path';
import type { Plugin } from 'esbuild';
import { isInPackage, isInside } from '../../system/folders.ts';
import { distFolder } from '../../system/installation.ts';
import type { BuildOptions } from '../builder.ts';

/** A scene gets the kit of the samesim that runs it, and never the harness itself. */
export const kitPlugin: Plugin = {
  name: 'samesim-kit',
  setup(build) {
    build.onResolve({ filter: /^samesim(\/(monitor|portable-math|recorder))?$/ }, ({ path }) => ({
      path: join(distFolder, 'kit', `${path.split('/')[1] ?? 'define-scene'}.js`),
    }));
  },
};

/** Engines mention Node's modules in branches that a browser never takes. An installed package of the same name comes first. */
export const builtinsPlugin: Plugin = {
  name: 'samesim-builtins',
  setup(build) {
    if (build.initialOptions.platform === 'node') return;
    const filter = new RegExp(`^(${builtinModules.join('|')})$`);
    build.onResolve({ filter }, async ({ path, pluginData, importer, kind, resolveDir }) => {
      if (pluginData === filter) return undefined;
      const { errors } = await build.resolve(path, {
        importer,
        kind,
        resolveDir,
        pluginData: filter,
      });
      return errors.length > 0 ? { path, external: true } : undefined;
    });
  },
};

/** Finds a copy's packages beside the original. One that links back into the repository, as workspaces do, still comes from the copy. */
export function packagesPlugin({
  copy,
  original,
}: NonNullable<BuildOptions['packagesFrom']>): Plugin {
  const move = (path: string, from: string, to: string): string | undefined => {
    const inner = relative(from, path);
    return isInside(path, from) && !isInPackage(inner) ? join(to, inner) : undefined;
  };
  return {
    name: 'samesim-packages',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, async ({ path, pluginData, kind, resolveDir }) => {
        const todaysFolder = move(resolveDir, copy, original);
        if (pluginData !== undefined || todaysFolder === undefined) return undefined;
        if ((await build.resolve(path, { kind, resolveDir, pluginData: copy })).errors.length === 0)
          return undefined;
        const {
          errors,
          path: found,
          sideEffects,
          external,
          suffix,
        } = await build.resolve(path, { kind, resolveDir: todaysFolder, pluginData: copy });
        if (errors.length > 0) return undefined;
        const older = external ? undefined : move(found, original, copy);
        return {
          path: older !== undefined && existsSync(older) ? older : found,
          sideEffects,
          external,
          suffix,
        };
      });
    },
  };
}
