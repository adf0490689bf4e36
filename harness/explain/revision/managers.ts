// How each package manager installs exactly what its lock file says, and runs no script.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';

type Command = (lockFile: string) => string[];

const FROZEN = ['install', '--frozen-lockfile', '--ignore-scripts'];

const npm: Command = (lockFile) => [
  ...['npm', 'ci', '--ignore-scripts', '--include=dev', '--prefer-offline', '--fetch-retries=0'],
  ...['--no-audit', '--no-fund', '--no-update-notifier', `--prefix=${dirname(lockFile)}`],
];

const COMMANDS: Record<string, Command> = {
  'npm-shrinkwrap.json': npm,
  'package-lock.json': npm,
  'pnpm-lock.yaml': () => [
    'pnpm',
    ...FROZEN,
    '--ignore-pnpmfile',
    '--prod=false',
    '--prefer-offline',
  ],
  'yarn.lock': (lockFile) =>
    readFileSync(lockFile, 'utf8').includes('__metadata:')
      ? ['yarn', 'install', '--immutable', '--mode=skip-build']
      : ['yarn', ...FROZEN, '--production=false', '--non-interactive', '--prefer-offline'],
  'bun.lock': () => ['bun', ...FROZEN],
};

export const LOCK_FILES = Object.keys(COMMANDS);

export const INSTALL_VARIABLES = {
  // The manager starts others for packages that come from git.
  npm_config_ignore_scripts: 'true',
  // The builders look for packages in node_modules.
  YARN_NODE_LINKER: 'node-modules',
};

export function installCommand(lockFile: string): string[] {
  return COMMANDS[basename(lockFile)]?.(lockFile) ?? [];
}
