// How each package manager installs exactly what its lock file says, and runs no script.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { ExperimentFailure } from '../lab.ts';
import { OFFLINE_GIT } from './git.ts';

type Command = (lockFile: string, caching: '--offline' | '--prefer-offline') => string[];

const FROZEN = ['install', '--frozen-lockfile', '--ignore-scripts'];

const npm: Command = (lockFile, caching) => [
  ...['npm', 'ci', '--ignore-scripts', '--include=dev', caching, '--fetch-retries=0'],
  ...['--no-audit', '--no-fund', '--no-update-notifier', `--prefix=${dirname(lockFile)}`],
];

const COMMANDS: Record<string, Command> = {
  'npm-shrinkwrap.json': npm,
  'package-lock.json': npm,
  'pnpm-lock.yaml': (_, caching) => [
    'pnpm',
    ...FROZEN,
    '--ignore-pnpmfile',
    '--prod=false',
    caching,
  ],
  'yarn.lock': (lockFile, caching) =>
    readFileSync(lockFile, 'utf8').includes('__metadata:')
      ? ['yarn', 'install', '--immutable', '--mode=skip-build']
      : ['yarn', ...FROZEN, '--production=false', '--non-interactive', caching],
  'bun.lock': (_, caching) => {
    if (caching === '--offline') throw new ExperimentFailure('bun may download packages');
    return ['bun', ...FROZEN];
  },
};

export const LOCK_FILES = Object.keys(COMMANDS);

const VARIABLES = {
  // The manager starts others for packages that come from git.
  npm_config_ignore_scripts: 'true',
  // The builders look for packages in node_modules.
  YARN_NODE_LINKER: 'node-modules',
};

const OFFLINE = { ...OFFLINE_GIT, YARN_ENABLE_NETWORK: '0', COREPACK_ENABLE_NETWORK: '0' };

export function planInstall(
  lockFile: string,
  isOffline = false,
): { command: string[]; env: Record<string, string> } {
  const caching = isOffline ? '--offline' : '--prefer-offline';
  return {
    command: COMMANDS[basename(lockFile)]?.(lockFile, caching) ?? [],
    env: { ...VARIABLES, ...(isOffline && OFFLINE) },
  };
}
