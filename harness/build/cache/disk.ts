import { existsSync, lstatSync, readdirSync, readFileSync, type Dirent } from 'node:fs';
import { basename, join } from 'node:path';
import { parseTsconfig } from 'get-tsconfig';
import { hasCode } from '../../system/errors.ts';
import { isFile, isInPackage, isInside } from '../../system/folders.ts';
import { hashBytes, hashParts } from '../../system/hash.ts';
import { realLocation } from '../../system/links.ts';
import { groupBy } from '../../system/lists.ts';
import { createOnce } from '../../system/once.ts';
import { stemOf, type Dependencies } from './dependencies.ts';

const TYPESCRIPT_CONFIG = /^[jt]sconfig\.json$/;

/** Reads what builds depend on, each file and folder once. Sizes and time stamps never stand in for contents. */
export class Disk {
  private readonly once = createOnce();
  private readonly buildStart: { root: string; timeMs: number } | undefined;

  /** With `buildStart`, it throws at whatever has changed since: nobody knows which state of that went into the build. */
  constructor(buildStart?: { root: string; timeMs: number }) {
    this.buildStart = buildStart;
  }

  /** Throws if one of the files is not there. */
  fingerprint({ files, lookups }: Dependencies): string {
    const found = [...lookups].flatMap(([folder, stems]) => {
      const entries = this.once(`folder ${folder}`, () => listByStem(folder));
      return [...stems]
        .flatMap((stem) => entries.get(stem) ?? [])
        .map((entry) => this.describe(folder, entry));
    });
    return hashParts([files.map((path) => this.hashFile(path)).join(), found.join('\n')]);
  }

  private describe(folder: string, entry: Dirent): string {
    const path = join(folder, entry.name);
    return this.once(`entry ${path}`, () => {
      // The folders above the project change all the time, and so does its root.
      const isBusy = entry.isDirectory() && this.buildStart && isInside(this.buildStart.root, path);
      if (!isBusy) this.checkIsSettled(path);
      const kind = entry.isSymbolicLink()
        ? `${realLocation(path)} ${existsSync(path)} ${isFile(path)}`
        : entry.isDirectory();
      return `${path} ${kind} ${this.readSettings(path)}`;
    });
  }

  private readSettings(path: string): string {
    const isTypeScriptConfig = TYPESCRIPT_CONFIG.test(basename(path)) && !isInPackage(path);
    // Parsing it takes in the files that it extends.
    if (isTypeScriptConfig)
      return this.hashFile(path) + JSON.stringify(parseTsconfig(path).compilerOptions);
    return basename(path) === 'package.json' ? this.hashFile(path) : '';
  }

  private hashFile(path: string): string {
    return this.once(`file ${path}`, () => {
      const hash = hashBytes(readFileSync(path));
      this.checkIsSettled(path);
      return hash;
    });
  }

  private checkIsSettled(path: string): void {
    if (this.buildStart && lstatSync(path).ctimeMs >= this.buildStart.timeMs)
      throw new Error(`${path} changed during the build`);
  }
}

function listByStem(folder: string): Map<string, Dirent[]> {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
    return new Map(
      groupBy(entries, ({ name }) => stemOf(name)).map((same) => [stemOf(same[0].name), same]),
    );
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES')) return new Map();
    throw error;
  }
}
