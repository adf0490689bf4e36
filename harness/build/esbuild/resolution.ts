// What the imports of a build could have led to, worked out from its metafile in time linear in their number.
import { existsSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Metafile } from 'esbuild';
import { createPathsMatcher, getTsconfig } from 'get-tsconfig';
import type { Once } from '../../contract/platform.ts';
import { ancestors, isFile, isInPackage } from '../../system/folders.ts';
import { createOnce } from '../../system/once.ts';
import { decodeText } from '../../system/text-file.ts';
import { addLookup, type Dependencies } from '../cache/dependencies.ts';
import type { Compiled } from './compile.ts';

const ENTRY_KEYS = ['main', 'module', 'browser', 'exports', 'imports'] as const;
/** The conditions that only one of the two builds has. */
const ONE_SIDED_CONDITION = /"(node|browser|module|production)":/;

const PACKAGE_NAME = /^(@[^/]+\/)?[^/]*/;

type Manifest = Partial<Record<(typeof ENTRY_KEYS)[number] | 'name', unknown>>;

export interface Resolution {
  /** Absent if an import has a pattern, which a new file of any name may match. */
  dependencies?: Dependencies;
  /** False only if Node is sure to find the same file for every import. */
  mayDifferOnNode: boolean;
}

export function traceResolution({ modules, lookedAt, inputs }: Compiled, root: string): Resolution {
  const dependencies: Dependencies = { files: inputs, lookups: new Map() };
  const once = createOnce();
  const addImport = (folder: string, specifier: string): void => {
    for (const path of listCandidates(folder, specifier, once)) {
      addLookup(dependencies, path);
      if (once(`is folder ${path}`, () => existsSync(path) && !isFile(path)))
        addLookup(dependencies, join(path, 'index'));
    }
  };
  for (const path of [...inputs, ...lookedAt]) addLookup(dependencies, path);
  for (const [importer, { imports }] of Object.entries(modules)) {
    const folder = dirname(resolve(root, importer));
    for (const { original, path } of imports)
      once(`import ${folder} ${original ?? path}`, () => addImport(folder, original ?? path));
  }

  const allImports = Object.values(modules).flatMap(({ imports }) => imports);
  let mayDifferOnNode = allImports.some(isShadowedBuiltin);
  const imported = new Set<unknown>(
    allImports.map(({ original, path }) => PACKAGE_NAME.exec(original ?? path)?.[0]),
  );
  // The loop also reaches the folders that it adds.
  for (const folder of dependencies.lookups.keys()) {
    const manifest = readManifest(folder);
    // The `exports` of a folder that only lies on the way steer nothing, and a second build is dear.
    const isImported = isInPackage(folder) || imported.has(manifest.name) || 'imports' in manifest;
    const exports = isImported ? manifest.exports : undefined;
    mayDifferOnNode ||= hasTwoSides({ ...manifest, exports }, folder);
    for (const path of ENTRY_KEYS.flatMap((key) => listStrings(manifest[key]))) {
      addImport(folder, `./${path}`);
      if (!path.startsWith('.')) addImport(folder, path);
    }
  }
  const hasPattern = allImports.some(({ path }) => path.includes('*'));
  return { dependencies: hasPattern ? undefined : dependencies, mayDifferOnNode };
}

/** Every path that a resolver may try for this import, before endings. */
function listCandidates(folder: string, specifier: string, once: Once): string[] {
  if (specifier.startsWith('.') || isAbsolute(specifier)) return [resolve(folder, specifier)];
  if (specifier.includes(':')) return [];
  const inPackages = ancestors(folder).map((above) => join(above, 'node_modules', specifier));
  const configs = isInPackage(folder)
    ? []
    : once(`configs ${folder}`, () =>
        ['tsconfig.json', 'jsconfig.json'].flatMap((name) => getTsconfig(folder, name) ?? []),
      );
  const byConfig = configs.flatMap((config) => {
    const baseUrl = config.config.compilerOptions?.baseUrl;
    const fromBase =
      baseUrl === undefined ? [] : [resolve(dirname(config.path), baseUrl, specifier)];
    return [...(createPathsMatcher(config)?.(specifier) ?? []), ...fromBase];
  });
  return [...byConfig.map((path) => resolve(path)), ...inPackages];
}

/** An installed package such as `events` stands in for Node's own module in a browser. */
function isShadowedBuiltin({
  original,
  external,
}: Metafile['inputs'][string]['imports'][number]): boolean {
  return !external && builtinModules.includes(original ?? '');
}

function hasTwoSides(
  { main, module, browser, exports, imports }: Manifest,
  folder: string,
): boolean {
  const fileOf = (entry: unknown): string =>
    resolve(folder, typeof entry === 'string' ? entry : '');
  const hasOtherModule =
    module !== undefined && fileOf(module) !== fileOf(main) && exports === undefined;
  return (
    browser !== undefined ||
    hasOtherModule ||
    ONE_SIDED_CONDITION.test(JSON.stringify([exports, imports]))
  );
}

function readManifest(folder: string): Manifest {
  const path = join(folder, 'package.json');
  return isFile(path) ? { ...(JSON.parse(decodeText(readFileSync(path)) ?? '') as Manifest) } : {};
}

function listStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(listStrings)
    : [];
}
