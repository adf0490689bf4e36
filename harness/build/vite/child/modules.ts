import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { distFolder } from '../../../system/installation.ts';
import type { Observations, ViteJob } from '../job.ts';

export const ENTRY_ID = 'virtual:samesim-scene';

/** Modules under this prefix have no path, so the output says nothing of where samesim lies. */
const OWN = '\0samesim:';
/** Source maps leave those out, and `explain` must know the monitor's code to leave it untraced. */
const MONITOR = 'samesim:dist/kit/monitor.js';
const BUILTIN = '\0samesim-builtin:';
const KIT = /^samesim(?:\/(portable-math|recorder))?$/;
const RAW_QUERY = /[?&]raw(&|$)/;
/** What Vite resolves one of Node's modules to, unless a package or an alias stands in for it. */
const EMPTY_MODULE = '__vite-browser-external';
const PRELOAD_HELPER = '\0vite/preload-helper.js';

/** Supplies the entry and the kit, and what lets a build for browsers run without one. */
export function modulesPlugin(job: ViteJob, seen: Observations, isRolldown: boolean): Plugin {
  return {
    name: 'samesim:modules',
    enforce: 'pre',
    async resolveId(source, importer, options) {
      if (source === ENTRY_ID) return `${OWN}entry`;
      if (source === 'samesim/monitor') return MONITOR;
      const kit = KIT.exec(source);
      if (kit) return OWN + (kit[1] ?? 'define-scene');
      if (!isBuiltin(source)) return null;
      const resolved = await this.resolve(source, importer, { ...options, skipSelf: true });
      return resolved?.id.startsWith(EMPTY_MODULE) ? BUILTIN + source : resolved;
    },
    load(id) {
      if (id === `${OWN}entry`) return entrySource(job);
      if (id.startsWith(OWN)) return readKit(id.slice(OWN.length));
      if (id === MONITOR) return readKit('monitor');
      if (id.startsWith(BUILTIN)) return builtinModule(id.slice(BUILTIN.length), isRolldown);
      // Vite's own needs a document, and reports a failed import through `window`.
      if (id === PRELOAD_HELPER) return 'export const __vitePreload = (load) => load();';
      return null;
    },
    transform(code, id) {
      if (!RAW_QUERY.test(id) || !code.includes('\\r\\n')) return null;
      seen.hasRawCrlf = true;
      if (!job.normalizesRawText) return null;
      // Each escape is taken whole, so that a backslash in the text does not start one.
      const lf = code.replace(/\\r\\n|\\./g, (escape) => (escape.length > 2 ? '\\n' : escape));
      return { code: lf, map: { mappings: '' } };
    },
  };
}

function readKit(name: string): string {
  return readFileSync(join(distFolder, 'kit', `${name}.js`), 'utf8');
}

function entrySource({ scenePath, preload }: ViteJob): string {
  // This form builds without a default export, so that the probe can say what a scene lacks.
  const scene = `import * as scene from ${JSON.stringify(scenePath)};\nexport default scene.default;`;
  return preload === undefined ? scene : `import ${JSON.stringify(preload)};\n${scene}`;
}

/** Empty in a browser, as Vite leaves it. On Node it is real, since engines' loaders use it. */
function builtinModule(name: string, isRolldown: boolean): { code: string } {
  const load = '(globalThis.process?.getBuiltinModule ?? globalThis.require)';
  const value = `${load}?.(${JSON.stringify(name)}) ?? {}`;
  // Each bundler has its own form for a module whose exports are known only when it runs.
  const forRollup = { code: `export default ${value};`, syntheticNamedExports: true };
  return isRolldown ? { code: `module.exports = ${value};` } : forRollup;
}
