import { execa } from 'execa';
import which from 'which';

let updated: Promise<void> | undefined;

export function say(doing: string): void {
  console.error(`setup: ${doing}`);
}

/** Whether there is apt, and the right to use it without a password. */
export async function canUseApt(): Promise<boolean> {
  if (which.sync('apt-get', { nothrow: true }) === null) return false;
  return isRoot() || (await execa('sudo', ['-n', 'true'], { reject: false })).exitCode === 0;
}

/** Installs those of Debian's packages that are missing. */
export async function aptInstall(packages: readonly string[]): Promise<void> {
  const { stdout } = await execa(
    'dpkg-query',
    ['--show', '--showformat=${Package} ${db:Status-Status}\n', ...packages],
    { reject: false },
  );
  const missing = packages.filter(
    (name) => !(stdout ?? '').split('\n').includes(`${name} installed`),
  );
  if (missing.length === 0) return;
  if (!(await canUseApt()))
    throw new Error(
      `apt cannot be used here. Install ${missing.join(', ')} yourself, or run this as root on Debian.`,
    );
  say(`installing ${missing.join(', ')} with apt`);
  // One stale third-party source fails the update, and the packages may still be had.
  await (updated ??= aptGet('update').catch(() => undefined));
  await aptGet('install', '--yes', '--no-install-recommends', ...missing);
}

async function aptGet(...args: string[]): Promise<void> {
  const sudo = isRoot() ? [] : ['sudo', '-n'];
  await execa({ stdin: 'ignore' })`${sudo} env DEBIAN_FRONTEND=noninteractive apt-get -qq ${args}`;
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}
