// Each build has a folder of its own, and counts only once its manifest is there. So commands that run at once,
// or that are killed, never share or leave half a build.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../../errors.ts';
import { hashFile } from './sources.ts';

const MANIFEST = 'manifest.json';
const UNUSED_LIFETIME_MS = 14 * 24 * 3600 * 1000;

interface Manifest {
  key: string;
  /** Each input's and output's hash, by its path. */
  files: Record<string, string>;
}

/** The builds of one list of commands, in the project's `.samesim/native/`. Nothing that goes wrong here fails a check. */
export class BuildCache {
  private readonly folder: string;
  private readonly slot: string;

  constructor(projectRoot: string, slot: string) {
    this.folder = join(projectRoot, '.samesim', 'native');
    this.slot = slot;
  }

  /** A finished build of this key, none of whose files has changed since. */
  find(key: string): string | undefined {
    return this.names().filter((name) => name.startsWith(this.slot)).map((name) => join(this.folder, name)).find((entry) => attempt(() => {
      const manifest = JSON.parse(readFileSync(join(entry, MANIFEST), 'utf8')) as Manifest;
      if (manifest.key !== key || Object.entries(manifest.files).some(([path, hash]) => hashFile(path) !== hash)) return false;
      attempt(() => markInUse(entry));
      return true;
    }));
  }

  /** An empty folder to build in, or undefined if the project cannot be written to. */
  create(): string | undefined {
    return attempt(() => {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(join(this.folder, '.gitignore'), '*\n');
      const entry = mkdtempSync(join(this.folder, `${this.slot}-${process.pid}-`));
      markInUse(entry);
      return entry;
    });
  }

  /** Makes a build one that can be found. */
  keep(entry: string, key: string, files: Manifest['files']): void {
    // Half a manifest is not JSON, so it needs no care.
    attempt(() => writeFileSync(join(entry, MANIFEST), JSON.stringify({ key, files } satisfies Manifest)));
  }

  /** Removes this slot's other builds and any that have long been unused, unless a command that is still running has them. */
  prune(kept: string): void {
    for (const name of this.names()) {
      const entry = join(this.folder, name);
      attempt(() => {
        const isSpent = name.startsWith(this.slot) || Date.now() - statSync(entry).mtimeMs > UNUSED_LIFETIME_MS;
        const users = [name.split('-')[1], ...readdirSync(entry).map((file) => /^used-by-(\d+)$/.exec(file)?.[1])];
        if (entry === kept || !isSpent || users.some((pid) => pid !== undefined && isRunning(Number(pid)))) return;
        rmSync(join(entry, MANIFEST), { force: true });
        rmSync(entry, { recursive: true, force: true });
      });
    }
  }

  private names(): string[] {
    return attempt(() => readdirSync(this.folder)) ?? [];
  }
}

function markInUse(entry: string): void {
  for (const file of readdirSync(entry)) {
    const pid = /^used-by-(\d+)$/.exec(file)?.[1];
    if (pid !== undefined && !isRunning(Number(pid))) rmSync(join(entry, file), { force: true });
  }
  writeFileSync(join(entry, `used-by-${process.pid}`), '');
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
