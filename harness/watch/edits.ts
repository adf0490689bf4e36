// Turns the file system's events into batches of edits.
import { statSync, type Stats } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import pLimit from 'p-limit';
import { isInside } from '../system/folders.ts';
import { unique } from '../system/lists.ts';

/** One save can be several writes, or a rename and a write. */
const SETTLE_MS = 10;
/** A file system's clock can lag behind the process's. */
const CLOCK_SLACK_MS = 20;
const POLL_MS = 250;
const EDITORS_OWN_FILE = /(~|\.sw[a-px]|[\\/]\.#[^\\/]*|[\\/]#[^\\/]*#)$/;

export interface Edit {
  path: string;
  /** It was added or removed, and not only written to. */
  isStructural: boolean;
}

export interface Places {
  /** Watched with all that is in them, but for hidden folders and packages. */
  folders: readonly string[];
  /** Watched wherever they are. */
  files: readonly string[];
}

interface Listeners {
  isLeftOut: (path: string) => boolean;
  onEdits: (edits: Edit[]) => void;
  onError: (error: unknown) => void;
}

interface Watched {
  folder: string;
  /** Absent while the folder is not there. */
  watcher?: FSWatcher;
  identity: string;
}

export class EditWatcher {
  private readonly listeners: Listeners;
  private readonly inTurn = pLimit(1);
  private readonly polling = setInterval(() => this.followReplacedFolders(), POLL_MS);
  private readonly batch = new Map<string, Edit>();
  private places: Places = { folders: [], files: [] };
  private watched = new Map<string, Watched>();
  private settling: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(listeners: Listeners) {
    this.listeners = listeners;
  }

  /** From here on it watches these places. A file that was read at `readAtMs` may have changed since. */
  cover(places: Places, readAtMs = Infinity): Promise<void> {
    this.places = places;
    return this.inTurn(async () => {
      const started = this.isClosed ? [] : await this.replaceWatchers(places);
      for (const path of places.files.filter((file) => started.some((at) => isInside(file, at)))) {
        if ((statOf(path)?.ctimeMs ?? 0) >= readAtMs - CLOCK_SLACK_MS) this.add(path, false);
      }
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.polling);
    clearTimeout(this.settling);
    await this.inTurn(() => closeAll(this.watched));
  }

  /** Gives the folders that were not watched before. */
  private async replaceWatchers({ folders, files }: Places): Promise<string[]> {
    const trees: string[] = [];
    const isInTree = (folder: string): boolean =>
      trees.some((tree) => this.isReachedFrom(tree, folder));
    for (const folder of folders) if (!isInTree(folder)) trees.push(folder);
    // A watch on a file would end when an editor renames another over it.
    const flat = unique(files.map((file) => dirname(file))).filter((folder) => !isInTree(folder));

    const old = this.watched;
    this.watched = new Map();
    const started: Watched[] = [];
    for (const folder of [...trees, ...flat]) {
      const depth = trees.includes(folder) ? undefined : 0;
      const identity = identityOf(folder);
      const key = `${depth} ${identity} ${folder}`;
      const entry = old.get(key) ?? {
        folder,
        identity,
        watcher: identity === '' ? undefined : this.start(folder, depth),
      };
      this.watched.set(key, entry);
      if (!old.delete(key)) started.push(entry);
    }
    const ready = started.flatMap(({ watcher }) =>
      watcher ? new Promise<void>((resolve) => watcher.once('ready', resolve)) : [],
    );
    await Promise.all([...ready, closeAll(old)]);
    return started.map(({ folder }) => folder);
  }

  /** No event tells when a watched folder is made, or made again, as a library's build does. */
  private followReplacedFolders(): void {
    const replaced = [...this.watched.values()].filter(
      ({ folder, identity }) => identityOf(folder) !== identity,
    );
    if (replaced.length === 0) return;
    this.cover(this.places, 0).then(() => {
      for (const { folder } of replaced) this.add(folder, true);
    }, this.listeners.onError);
  }

  private start(folder: string, depth: number | undefined): FSWatcher {
    const ignored = (path: string, stats?: Stats): boolean => {
      if (stats?.isDirectory()) return !this.isReachedFrom(folder, path);
      return EDITORS_OWN_FILE.test(path);
    };
    const options = { depth, ignored, ignoreInitial: true, ignorePermissionErrors: true };
    // One watch for each folder. A recursive watch, the default on macOS and Windows, would report
    // files inside the folders that are ignored.
    return watch(folder, { ...options, backend: 'native', atomic: false, followSymlinks: false })
      .on('error', this.listeners.onError)
      .on('all', (event, path, stats) =>
        this.add(path, event !== 'change' || !!stats?.isSymbolicLink()),
      );
  }

  private isReachedFrom(tree: string, folder: string): boolean {
    if (!isInside(folder, tree)) return false;
    const names = relative(tree, folder).split(sep).filter(Boolean);
    return names.every(
      (name, index) =>
        !name.startsWith('.') &&
        name !== 'node_modules' &&
        !this.listeners.isLeftOut([tree, ...names.slice(0, index + 1)].join(sep)),
    );
  }

  private add(path: string, isStructural: boolean): void {
    if (this.isClosed || this.listeners.isLeftOut(path)) return;
    this.batch.set(path, {
      path,
      isStructural: isStructural || !!this.batch.get(path)?.isStructural,
    });
    // A file that is written without a pause must not put the batch off for ever.
    this.settling ??= setTimeout(() => this.flush(), SETTLE_MS);
  }

  private flush(): void {
    const edits = [...this.batch.values()];
    this.batch.clear();
    this.settling = undefined;
    this.listeners.onEdits(edits);
  }
}

async function closeAll(watched: ReadonlyMap<string, Watched>): Promise<void> {
  await Promise.all([...watched.values()].flatMap(({ watcher }) => watcher?.close() ?? []));
}

/** Empty if the folder is not there. */
function identityOf(folder: string): string {
  const stats = statOf(folder);
  return stats ? `${stats.ino} ${stats.birthtimeMs}` : '';
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
