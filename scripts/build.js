// Builds dist/. Plain JavaScript, so that it runs straight after `npm install`.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { kernelPlugin } from './build/kernel-plugin.js';
import { thirdPartyNotices } from './build/notices.js';
import { oneChunkPlugin } from './build/one-chunk-plugin.js';

/** In fifty small chunks, Node would take longer to link these than to compile them. */
const LOADED_BY_EVERY_CHECK = [
  'harness/api/verify.ts',
  'harness/report/terminal/report.ts',
  'platforms/node/connection.ts',
  'platforms/shared/settings.ts',
];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

const common = {
  bundle: true,
  format: 'esm',
  target: 'es2022',
  outdir: 'dist',
  metafile: true,
  legalComments: 'none',
  logLevel: 'warning',
};
const kitEntries = readdirSync('harness/kit').filter((file) => file.endsWith('.ts'));

// Less text compiles sooner. Names stay, for stack traces.
const compact = { minifyWhitespace: true, lineLimit: 200 };
const forNode = {
  ...common,
  platform: 'node',
  ...compact,
  packages: 'bundle',
  mainFields: ['module', 'main'],
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
};
const mcpSdkApart = {
  name: 'mcp-sdk-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/sdk\.ts$/ }, () => ({ path: './mcp-sdk.js', external: true })),
};

const results = await Promise.all([
  // Libraries are bundled in, because loading them file by file costs more than a small check does.
  // All chunks lie directly in dist/, which harness/system/installation.ts relies on.
  build({
    ...forNode,
    splitting: true,
    external: ['esbuild', 'puppeteer-core', 'ws', '@capacitor/*'],
    plugins: [mcpSdkApart, await oneChunkPlugin(LOADED_BY_EVERY_CHECK)],
    define: { __filename: '"samesim"' },
    entryPoints: {
      cli: 'harness/cli/main.ts',
      index: 'harness/index.ts',
      ...perPlatform('index.ts', 'platform'),
    },
  }),
  build({
    ...forNode,
    entryPoints: {
      'mcp-sdk': 'harness/mcp/sdk.ts',
      'lint-child': 'harness/warden/gates/child.ts',
      'vite-child': 'harness/build/vite/child/main.ts',
    },
  }),
  // Each host is one file with the probe in it, so that it can be copied to where the platform runs.
  build({
    ...common,
    ...compact,
    platform: 'browser',
    external: ['node:*'],
    plugins: [kernelPlugin],
    entryPoints: perPlatform('host.ts', 'host'),
  }),
  build({
    ...common,
    platform: 'neutral',
    mainFields: ['module', 'main'],
    external: ['node:*', 'eslint', 'eslint/*', 'eslint-plugin-*', 'typescript-eslint'],
    entryPoints: Object.fromEntries(
      kitEntries.map((file) => [`kit/${basename(file, '.ts')}`, `harness/kit/${file}`]),
    ),
  }),
]);

chmodSync('dist/cli.js', 0o755);
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  thirdPartyNotices(results.flatMap((result) => Object.keys(result.metafile.inputs))),
);
if (process.argv.includes('--types')) {
  const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
}

/** `platforms/NAME/FILE` and `platforms/shared/NAME/FILE` become `dist/PREFIX-NAME.js`, so that a new platform is only a new folder. */
function perPlatform(file, prefix) {
  const paths = globSync([`platforms/*/${file}`, `platforms/shared/*/${file}`]).sort();
  return Object.fromEntries(paths.map((path) => [`${prefix}-${basename(dirname(path))}`, path]));
}
