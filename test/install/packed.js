import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { createProject, repository } from '../support/project.js';
import { copyCheckout } from './checkout.js';

/** Packs samesim and installs it, once for all the tests of a file. Their projects lie beside the pack. */
export function sharePackedInstall(test) {
  const folder = mkdtempSync(join(tmpdir(), 'samesim-test-'));
  const checkout = join(folder, 'checkout');
  const installed = join(folder, 'installed');

  test.before(async () => {
    await copyCheckout(checkout);
    symlinkSync(join(repository, 'node_modules'), join(checkout, 'node_modules'), 'junction');
    const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', folder], {
      cwd: checkout,
    });
    const pack = `../${stdout.split('\n').at(-1)}`;
    mkdirSync(installed);
    writeFileSync(join(installed, 'package.json'), '{}');
    await execa('npm', ['install', '--save-dev', '--prefer-offline', '--no-audit', pack], {
      cwd: installed,
    });
  });
  test.after.always(() => rmSync(folder, { recursive: true, force: true }));

  const emptyProject = (t) => createProject(t, {}, join(basename(folder), 'game-'));
  return {
    emptyProject,
    installedProject(t) {
      const project = emptyProject(t);
      cpSync(installed, project.root, { recursive: true, verbatimSymlinks: true });
      return project;
    },
  };
}
