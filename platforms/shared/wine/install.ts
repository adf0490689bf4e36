import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Command } from '../../../harness/system/command.ts';
import { installPart, isWhole, type CachePart } from '../cache-part.ts';
import { windowsCache } from './cache.ts';
import { checkWineFits, findWine, IS_WIN64, MINGW_PREFIX, wineVariables } from './find.ts';

/** Node 24 needs Wine 10, and Debian 12 has Wine 8. */
const NODE_VERSION = '20.20.0';

/** As Debian and Ubuntu name them. */
export const WINE_PACKAGES = ['wine', 'wine64'];
export const MINGW_PACKAGE = 'g++-mingw-w64-x86-64-win32';

/** Gets what node-win64 and native-win64 need, and gives the paths that it made. */
export async function installWindows(
  say: (doing: string) => void,
  signal?: AbortSignal,
): Promise<string[]> {
  if (IS_WIN64) return [];
  checkWineFits();
  const made = await installPackages(say, signal);
  for (const part of missingParts()) {
    say(`putting ${part.title} into ${part.target}`);
    await installPart(part, signal);
    made.push(part.target);
  }
  return made;
}

export function isWindowsInstalled(): boolean {
  return missingPackages().length === 0 && missingParts().length === 0;
}

function missingPackages(): { program: string; packages: string[] }[] {
  return [
    ...(process.env.SAMESIM_WINE ? [] : [{ program: 'wine', packages: WINE_PACKAGES }]),
    { program: `${MINGW_PREFIX}g++`, packages: [MINGW_PACKAGE] },
  ].filter(({ program }) => !find(program));
}

/** It never asks for root's rights, and uses them only if it has them. */
async function installPackages(
  say: (doing: string) => void,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const missing = missingPackages();
  if (missing.length === 0) return [];
  const names = missing.map(({ program }) => program).join(' and ');
  const words = ['install', '--no-install-recommends', ...missing.flatMap((each) => each.packages)];
  if (process.getuid?.() !== 0 || !find('apt-get'))
    throw new PlatformError(
      `${names} must come from your system's packages`,
      `On Debian or Ubuntu, run \`sudo apt-get ${words.join(' ')}\`. Then run \`npx samesim install windows\` again.`,
    );
  say(`installing ${names} with apt`);
  // One stale source fails the update, and the packages may still be had.
  await execa('apt-get', ['update'], { stdin: 'ignore', reject: false, cancelSignal: signal });
  await run(['apt-get', ...words, '--yes'], { DEBIAN_FRONTEND: 'noninteractive' }, signal);
  return missing.flatMap(({ program }) => find(program) ?? []);
}

function missingParts(): CachePart[] {
  const { prefix, node } = windowsCache();
  const parts: CachePart[] = [
    { title: 'a Wine prefix', target: prefix, needs: ['system.reg'], make: makePrefix },
    {
      title: `Node ${NODE_VERSION} for Windows`,
      target: node,
      needs: ['node.exe'],
      make: fetchNode,
    },
  ];
  return parts.filter((part) => !isWhole(part));
}

async function makePrefix(scratch: string, signal?: AbortSignal): Promise<string> {
  const folder = join(scratch, 'made');
  const wine = findWine();
  const env = { ...wineVariables(folder), DISPLAY: '', WAYLAND_DISPLAY: '' };
  // Node refuses to start on the Windows 7 that Wine 8 pretends to be.
  await run([wine, 'winecfg', '-v', 'win10'], env, signal);
  // The registry is written as the server stops.
  await run([find(join(dirname(wine), 'wineserver')) ?? 'wineserver', '--wait'], env, signal);
  return folder;
}

async function fetchNode(scratch: string, signal?: AbortSignal): Promise<string> {
  const folder = join(scratch, 'made');
  if (!find('micromamba'))
    throw new PlatformError(
      'micromamba was not found, which gets Node for Windows from conda-forge. native-win64 is ready without it',
      `Put micromamba on PATH and run this again. Or copy a node.exe of Node 20 (20.19 or later, x64) into ${windowsCache().node}.`,
    );
  const selection = ['--override-channels', '--channel=conda-forge', '--platform=win-64'];
  const flags = ['--yes', '--no-deps', `--prefix=${folder}`, ...selection];
  await run(['micromamba', 'create', ...flags, `nodejs=${NODE_VERSION}`], {}, signal);
  return folder;
}

async function run(
  [file, ...args]: Command,
  env: Record<string, string>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const { failed, all, originalMessage } = await execa(file, args, {
    env,
    stdin: 'ignore',
    all: true,
    reject: false,
    cancelSignal: signal,
  });
  signal?.throwIfAborted();
  if (!failed) return;
  throw new PlatformError(
    `${file} failed:\n${(all || originalMessage || '').split('\n').slice(-8).join('\n')}`,
    'Check the network and the free space, and run `npx samesim install windows` again.',
  );
}

function find(program: string): string | null {
  return which.sync(program, { nothrow: true });
}
