import { existsSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize } from 'node:v8';
import { BuildError, UsageError } from '../../contract/errors.ts';
import { execute } from '../../system/execute.ts';
import { ancestors, isFile, removeFolder } from '../../system/folders.ts';
import { distFolder } from '../../system/installation.ts';
import type { BuildRequest } from '../builder.ts';
import { describeEarlyEnd, describeFailure } from './failures.ts';
import type { ViteJob, ViteOutput, ViteResult } from './job.ts';

const OLDEST_MAJOR = 6;

/** Runs Vite in a process of its own, so that no plugin's output, hang or exit reaches this one. */
export async function runVite(
  { scene, preload, flipsMinifying, context, ...request }: BuildRequest,
  { normalizesRawText = false } = {},
): Promise<ViteOutput> {
  const root = realpathSync(request.root);
  const viteUrl = findVite(root);
  const folder = mkdtempSync(join(context.tempFolder, 'vite-'));
  const job: ViteJob = {
    viteUrl,
    root,
    scenePath: scene.path,
    preload,
    flipsMinifying,
    normalizesRawText,
    outDir: join(folder, 'out'),
    resultFile: join(folder, 'result'),
  };
  const executed = await execute(
    [process.execPath, join(distFolder, 'vite-child.js'), JSON.stringify(job)],
    {
      cwd: root,
      // Vite obeys an inherited NODE_ENV, such as a test runner's, whatever the mode.
      env: { NODE_ENV: 'production' },
      signal: context.signal,
      timeoutMs: context.project.timeoutMs,
    },
  );
  if (executed.failure !== undefined || !existsSync(job.resultFile))
    throw new BuildError(scene.file, describeEarlyEnd(executed));
  const result = deserialize(readFileSync(job.resultFile)) as ViteResult;
  removeFolder(folder);
  if ('failure' in result) throw new BuildError(scene.file, describeFailure(result, root));
  return result;
}

/** Looks as an import does. `require.resolve` would also take a global one from NODE_PATH. */
function findVite(root: string): string {
  const manifest = ancestors(root)
    .map((folder) => join(folder, 'node_modules/vite/package.json'))
    .find(isFile);
  if (manifest === undefined)
    throw new UsageError(
      'The config has "builder": "vite", and Vite is not installed in this project. Run `npm install --save-dev vite`, or remove the key.',
    );
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
  if (parseInt(version) < OLDEST_MAJOR)
    throw new UsageError(
      `This project has Vite ${version}, and "builder": "vite" needs ${OLDEST_MAJOR} or later. Run \`npm install --save-dev vite@latest\`, or remove the key.`,
    );
  return pathToFileURL(join(dirname(manifest), 'dist/node/index.js')).href;
}
