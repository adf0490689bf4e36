import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../../contract/errors.ts';
import { withoutLabel } from '../../contract/platform.ts';
import { ancestors } from '../../system/folders.ts';
import { unique } from '../../system/lists.ts';
import { CONFIG_FILE_NAME } from '../config.ts';
import { projectPath, type Project } from '../project.ts';
import { githubWorkflows } from './github.ts';

const CAPACITOR = '@capacitor/android@7 @capacitor/cli@7 @capacitor/core@7';

/** By lock file. */
const PACKAGE_MANAGERS = [
  {
    lock: 'package-lock.json',
    install: 'npm ci',
    add: 'npm install --no-save',
    samesim: 'npx samesim',
  },
  {
    lock: 'pnpm-lock.yaml',
    install: 'corepack enable && pnpm install --frozen-lockfile',
    add: 'pnpm add --save-dev',
    samesim: 'pnpm exec samesim',
  },
  {
    lock: 'yarn.lock',
    install: 'corepack enable && yarn install --frozen-lockfile',
    add: 'yarn add --dev',
    samesim: 'yarn samesim',
  },
] as const;

/** By path: the workflows for this project, in the one place where GitHub looks for them. */
export function planWorkflows(project: Project, configPath: string): Map<string, string> {
  const above = ancestors(project.root);
  const repository = above.find((folder) => existsSync(join(folder, '.git'))) ?? project.root;
  const inRepository = above.slice(0, above.indexOf(repository) + 1);
  const [manager = { ...PACKAGE_MANAGERS[0], install: 'npm install' }] = inRepository.flatMap(
    (folder) => PACKAGE_MANAGERS.filter(({ lock }) => existsSync(join(folder, lock))),
  );
  const hasCapacitor = inRepository
    .map((folder) => join(folder, 'package.json'))
    .some(
      (file) => existsSync(file) && readFileSync(file, 'utf8').includes('"@capacitor/android"'),
    );
  const folder = projectPath({ root: repository }, project.root);
  const config = basename(configPath);
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(config) || /\$\{\{|\p{Cc}/u.test(folder)) {
    throw new UsageError(
      `A workflow cannot safely name ${JSON.stringify(`${folder}/${config}`)}. Use letters, digits, dots and dashes.`,
    );
  }
  const workflows = githubWorkflows({
    samesim: manager.samesim,
    flags: config === CONFIG_FILE_NAME ? '' : ` --config ${config}`,
    install: manager.install,
    installCapacitor: hasCapacitor ? undefined : `${manager.add} ${CAPACITOR}`,
    folder,
    // A platform runs all of its builds.
    platforms: unique(project.platforms.map(withoutLabel)),
    platformSettings: project.platformSettings,
  });
  return new Map(
    Object.entries(workflows).map(([file, text]) => [
      join(repository, '.github', 'workflows', file),
      text,
    ]),
  );
}
