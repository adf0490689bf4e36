import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { commitAll } from '../support/git.js';
import { counterScene, createProject } from '../support/project.js';
import * as checks from './vite-checks.js';

const NPM_INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--ignore-scripts'];
const PNPM_INSTALL = ['npm', 'exec', '--yes', '--', 'pnpm@10', 'install', '--ignore-scripts'];

for (const major of [6, 7, 8]) {
  let installed;
  const create = (t, files, prefix) => {
    const project = createProject(t, files, prefix);
    symlinkSync(join(installed, 'node_modules'), project.path('node_modules'), 'junction');
    return project;
  };
  const check = (title, ...[run, ...args]) =>
    test.serial(`Vite ${major}: ${title}`, (t) => run(t, create, ...args));

  test.serial.before(`install Vite ${major}`, async () => {
    installed = mkdtempSync(join(tmpdir(), 'samesim-test-'));
    writeFileSync(join(installed, 'package.json'), '{}');
    await execa({ cwd: installed })`${NPM_INSTALL} vite@${major}`;
  });
  test.after.always(`remove Vite ${major}`, () => rmSync(installed, { recursive: true }));

  check('patterns', checks.checkPatterns, ['code'], 'chromium,jsc');
  check('public files and workers', checks.checkPatterns, ['root', 'workers'], 'chromium');
  check('the artifact', checks.checkArtifact);
  check('hashes', checks.checkHashes);
  check('hashes without a minifier', checks.checkHashes, 'minify: false,');
  check('explain', checks.checkExplain);
  check("experiments' builds", checks.checkExperimentBuilds);
  check('--against', checks.checkAgainst);
  check('errors', checks.checkErrors);
}

const rules = (speed) => `import next from 'ms';
export const speed: number = ${speed} * next('1s');`;

for (const [manager, install, range] of [
  ['npm', NPM_INSTALL, '*'],
  ['pnpm', PNPM_INSTALL, 'workspace:*'],
]) {
  test.serial(`${manager} workspaces work with both builders, --against too`, async (t) => {
    const project = createProject(t, {
      '.gitignore': 'node_modules\n',
      'package.json': { private: true, workspaces: ['packages/*'] },
      'pnpm-workspace.yaml': 'packages: [packages/*]\n',
      'packages/rules/package.json': {
        name: '@game/rules',
        version: '1.0.0',
        exports: './index.ts',
        dependencies: { ms: '2.1.3' },
      },
      'packages/rules/index.ts': rules(1),
      'packages/game/package.json': {
        name: 'game',
        dependencies: { '@game/rules': range, vite: '7' },
      },
      'packages/game/vite.config.mts':
        "import { defineConfig } from 'vite';\nexport default defineConfig({});",
      'packages/game/scenes/a.scene.js': counterScene({
        top: "import { speed } from '@game/rules';",
        step: 'x += speed;',
      }),
    });
    await execa({ cwd: project.root })`${install}`;
    await commitAll(project);
    project.write('packages/rules/index.ts', rules(2));
    for (const builder of ['esbuild', 'vite']) {
      project.write('packages/game/samesim.config.json', { builder, platforms: ['node'] });
      const options = { cwd: project.path('packages/game') };
      const { all } = await project.run(['explain', 'a', '--against', 'HEAD'], options);
      t.regex(all, /the changes since HEAD, in \.\.\/rules\/index\.ts/, builder);
    }
  });
}
