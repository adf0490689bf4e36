// Each entry is one file, written in one step and read whole. So commands can share the cache, and it can be deleted at any time.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { createIgnoredFolder } from '../../system/folders.ts';
import { hashBytes, hashParts } from '../../system/hash.ts';
import { distFolder } from '../../system/installation.ts';
import { removeAbandonedWrites, writeFileAtomically } from '../../system/write-file.ts';
import type { BuildContext } from '../builder.ts';
import type { Dependencies } from './dependencies.ts';
import { Disk } from './disk.ts';

const UNUSED_LIFETIME_MS = 14 * 24 * 3600 * 1000;
const CHECKSUM_LENGTH = 32;

interface Entry<Value> {
  dependencies: Dependencies;
  /** What `Disk` made of them when the value was built. */
  fingerprint: string;
  value: Value;
}

export interface Made<Value> {
  value: Value;
  /** All that the value depends on. It is not kept if this throws. */
  listDependencies(): Dependencies;
}

/** Gives the value stored under `key` if all that it was built from has the same contents now, and else builds and stores it. */
export async function throughCache<Value>(
  { project, once, defer = (work) => work() }: BuildContext,
  key: readonly string[],
  make: () => Promise<Made<Value>>,
): Promise<Value> {
  const folder = join(project.root, '.samesim', 'cache');
  // The command line's file names its chunks by their hashes, so it stands for all of samesim's code.
  const ownHash = once('own code', () => hashBytes(readFileSync(join(distFolder, 'cli.js'))));
  const path = join(folder, hashParts([ownHash, ...key]));
  const stored = readEntry<Value>(
    path,
    once('disk', () => new Disk()),
  );
  if (stored) return stored.value;

  const startedAtMs = markStart(folder);
  const made = await make();
  defer(() => {
    if (startedAtMs !== undefined)
      writeEntry(path, made, new Disk({ root: project.root, timeMs: startedAtMs }));
    once('prune', () => prune(folder));
  });
  return made.value;
}

function readEntry<Value>(path: string, disk: Disk): Entry<Value> | undefined {
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(CHECKSUM_LENGTH);
    if (bytes.toString('latin1', 0, CHECKSUM_LENGTH) !== hashBytes(body)) return undefined;
    const entry = deserialize(body) as Entry<Value>;
    return disk.fingerprint(entry.dependencies) === entry.fingerprint ? entry : undefined;
  } catch {
    // There is none, or one of its files has gone.
    return undefined;
  }
}

function writeEntry<Value>(path: string, made: Made<Value>, disk: Disk): void {
  try {
    const dependencies = made.listDependencies();
    const body = serialize({
      dependencies,
      fingerprint: disk.fingerprint(dependencies),
      value: made.value,
    } satisfies Entry<Value>);
    // ext4 waits for the disk when a file is renamed over another.
    rmSync(path, { force: true });
    writeFileAtomically(path, Buffer.concat([Buffer.from(hashBytes(body)), body]));
  } catch {
    // The build then serves this check only.
  }
}

/** Gives the time by the file system's own clock, or undefined if the project cannot be written to. */
function markStart(folder: string): number | undefined {
  return createIgnoredFolder(folder)
    ? statSync(join(folder, '.gitignore'), { throwIfNoEntry: false })?.ctimeMs
    : undefined;
}

function prune(folder: string): void {
  try {
    removeAbandonedWrites(folder);
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - statSync(path).mtimeMs > UNUSED_LIFETIME_MS) rmSync(path, { force: true });
    }
  } catch {
    // Another command got there first.
  }
}
