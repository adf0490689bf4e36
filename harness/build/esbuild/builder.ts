import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Artifact, ModuleArtifact, Target } from '../../contract/artifact.ts';
import { UsageError } from '../../contract/errors.ts';
import { messageOf } from '../../system/errors.ts';
import { hashAsSource, hashBytes, hashParts } from '../../system/hash.ts';
import { unique } from '../../system/lists.ts';
import type { Build, Builder, BuildRequest } from '../builder.ts';
import { BUNDLER } from '../bundler.ts';
import { throughCache, type Made } from '../cache/cache.ts';
import { joinDependencies } from '../cache/dependencies.ts';
import { ENTRY, writeModuleArtifact } from '../module-artifact.ts';
import { withViteAdvice } from '../vite/config-file.ts';
import { sourceName } from './assets.ts';
import { compile, type Compiled } from './compile.ts';
import { traceResolution, type Resolution } from './resolution.ts';

/** One target's code, in the form that the cache keeps. Assets are read again from their sources. */
type Bundled = Omit<Compiled, 'modules' | 'lookedAt'>;

interface Bundles {
  browser: Bundled;
  /** Absent if Node gets the browser's. */
  node?: Bundled;
  /** Why there is none for Node. A scene that needs a DOM can do without. */
  nodeFailure?: string;
}

/** Bundles a JavaScript scene for browsers, and again for Node if a package gives it other files. */
export const esbuildBuilder: Builder = {
  ...BUNDLER,
  async build(request) {
    const { scene, root, context, preload, powerFunction, flipsMinifying } = request;
    const isPlain =
      root === context.project.root && (preload ?? powerFunction ?? flipsMinifying) === undefined;
    const { version } = createRequire(import.meta.url)('esbuild/package.json') as {
      version: string;
    };
    const key = ['esbuild', version, realpathSync(root), scene.path];
    const make = (): Promise<Made<Bundles>> =>
      bundle(request).catch((error: unknown) => {
        throw withViteAdvice(error, root);
      });
    return writeBuild(
      request,
      isPlain && !request.skipsCache
        ? await throughCache(context, key, make)
        : (await make()).value,
    );
  },
};

async function bundle(request: BuildRequest): Promise<Made<Bundles>> {
  const root = realpathSync(request.root);
  const browser = await compile(request, 'browser').catch((error: unknown) => failingModule(error));
  const resolution = 'modules' in browser ? traceIfPossible(browser, root) : undefined;
  let node: Compiled | undefined;
  let nodeFailure: string | undefined;
  try {
    if (resolution?.mayDifferOnNode !== false || request.packagesFrom)
      node = await compile(request, 'node');
  } catch (error) {
    if (!('modules' in browser && error instanceof UsageError)) throw error;
    nodeFailure = error.message;
  }
  return {
    value: {
      browser: forCache(browser),
      node: node && node.hash !== browser.hash ? forCache(node) : undefined,
      nodeFailure,
    },
    listDependencies() {
      const ofBrowser = resolution?.dependencies;
      const ofNode = node ? traceResolution(node, root).dependencies : ofBrowser;
      if (!ofBrowser || !ofNode || nodeFailure) throw new Error('what the build read is not known');
      return node ? joinDependencies(ofBrowser, ofNode) : ofBrowser;
    },
  };
}

/** esbuild forgives a damaged tsconfig or package.json that the scene does not need. */
function traceIfPossible(compiled: Compiled, root: string): Resolution | undefined {
  try {
    return traceResolution(compiled, root);
  } catch {
    return undefined;
  }
}

/** A server-only scene still runs on Node, and says on the other platforms why it cannot. */
function failingModule(error: unknown): Bundled {
  const code = Buffer.from(
    `throw new Error(${JSON.stringify(`This scene builds only for Node. ${messageOf(error)}`)});\n`,
  );
  const scripts = new Map([[ENTRY, { code }]]);
  return { scripts, hash: 'none', sourceHash: 'none', assets: new Map(), inputs: [], notices: [] };
}

function forCache({ scripts, hash, sourceHash, assets, inputs, notices }: Bundled): Bundled {
  return { scripts, hash, sourceHash, assets, inputs, notices };
}

function writeBuild(
  { scene, context }: BuildRequest,
  { browser, node = browser, nodeFailure }: Bundles,
): Build {
  const assets = [...new Map([...node.assets, ...browser.assets])]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, source]) => {
      const bytes = readFileSync(source);
      return {
        file,
        bytes,
        exact: [file, hashBytes(bytes)],
        asSource: [sourceName(file, source), hashAsSource(bytes)],
      };
    });
  const bundleHash = hashParts([browser.hash, node.hash, ...assets.flatMap(({ exact }) => exact)]);
  const write = ({ scripts }: Bundled, hash: string): ModuleArtifact => {
    const files = new Map([
      ...[...scripts].map(([file, { code }]) => [file, code] as const),
      ...assets.map(({ file, bytes }) => [file, bytes] as const),
    ]);
    const sourceMaps = new Map(
      [...scripts].flatMap(([file, { sourceMap }]) =>
        sourceMap ? [[file, sourceMap] as const] : [],
      ),
    );
    return writeModuleArtifact(scene.name, hash, { files, sourceMaps }, context.tempFolder);
  };
  const forBrowsers = write(browser, bundleHash);
  const artifacts = new Map<Target, Artifact>([['browser', forBrowsers]]);
  if (nodeFailure === undefined)
    artifacts.set(
      'node',
      node === browser ? forBrowsers : write(node, hashParts([bundleHash, 'node'])),
    );
  return {
    artifacts,
    failures: new Map(nodeFailure === undefined ? [] : [['node', { reason: nodeFailure }]]),
    bundleHash,
    sourceHash: hashParts([
      browser.sourceHash,
      node.sourceHash,
      ...assets
        .map(({ asSource }) => asSource)
        .sort()
        .flat(),
    ]),
    inputs: unique([...browser.inputs, ...node.inputs]),
    notices: unique([...browser.notices, ...node.notices]),
  };
}
