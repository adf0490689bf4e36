// The results that still stand, and what each of them depends on.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Project } from '../project/project.ts';
import type { SceneResult } from '../session/kept.ts';
import type { Session } from '../session/session.ts';
import { isFile, isInside } from '../system/folders.ts';
import { hashBytes } from '../system/hash.ts';
import { SCRIPT_ENDING } from '../warden/scene-files.ts';
import type { Edit, Places } from './edits.ts';
import { createRebuilder, isReached, maySteerBuilds, reachOf, type Reach } from './reach.ts';
import type { ProjectPlaces } from './project-places.ts';

const SCENE = /\.scene\.\w+$/i;

export class KeptResults {
  /** By scene name. A check runs the scenes that it lacks, and adds them. */
  readonly results = new Map<string, SceneResult>();
  private readonly reaches = new Map<string, Reach>();
  private readonly written = new Map<string, string>();
  private readonly places: ProjectPlaces;
  private readonly usesBaselines: boolean;

  constructor(places: ProjectPlaces, usesBaselines: boolean) {
    this.places = places;
    this.usesBaselines = usesBaselines;
  }

  /** After a check that `ran` these scenes. Gives all that must be watched. */
  learn(project: Project, ran: readonly string[]): Places {
    for (const [name, result] of this.results) {
      if (ran.includes(name))
        this.reaches.set(name, reachOf(result, project, this.reaches.get(name)));
    }
    const reaches = [...this.reaches.values()];
    return {
      folders: [...this.places.folders, ...reaches.flatMap(({ folders }) => folders)],
      files: [...this.places.files, ...reaches.flatMap(({ files }) => [...files])],
    };
  }

  /**
   * A native build may write among its own sources, which must not start it again and again. So an
   * edit during a check counts only if it leaves other contents than the last such edit did.
   */
  isEcho({ path }: Edit, isDuringCheck: boolean): boolean {
    const before = this.written.get(path);
    this.written.delete(path);
    if (!isDuringCheck) return false;
    this.written.set(path, contentsOf(path));
    return before === this.written.get(path);
  }

  /** Whether the check that is under way is out of date. What a first build reads is not known yet. */
  isOvertakenBy(edit: Edit): boolean {
    const mayBeRead =
      SCRIPT_ENDING.test(edit.path) && (this.reaches.size === 0 || SCENE.test(edit.path));
    return mayBeRead || edit.path === this.places.config || this.listReached(edit).length > 0;
  }

  /** Forgets the results that these edits are known to reach, and gives the edits that did. */
  forgetReached(edits: readonly Edit[]): Edit[] {
    return edits.filter((edit) => {
      const names = this.listReached(edit);
      for (const name of names) this.results.delete(name);
      return names.length > 0;
    });
  }

  /** Forgets the results that other edits turn out to reach. Gives whether one of them had run. */
  async forgetRebuilt(session: Session, edits: readonly Edit[]): Promise<boolean> {
    const steering = edits.filter((edit) => maySteerBuilds(edit) && !this.isBaseline(edit));
    const isOther = createRebuilder(session);
    let isAnyOther = false;
    for (const [name, result] of [...this.results]) {
      // Nobody knows which file a failed build was waiting for.
      if ('unusable' in result) this.results.delete(name);
      else if (steering.length === 0) continue;
      else if (await isOther(result.scene)) isAnyOther = this.results.delete(name);
      else if (result.scene.build.failures.size > 0) this.results.delete(name);
    }
    return isAnyOther;
  }

  /** Whether a scene or a baseline may have come or gone. */
  mayChangeScope(edit: Edit): boolean {
    const { path, isStructural } = edit;
    const isAmongScenes = isInside(path, this.places.scenesFolder) || SCENE.test(path);
    return (isStructural && isAmongScenes) || (this.usesBaselines && this.isBaseline(edit));
  }

  /** Stops watching for the scenes that a whole check no longer has. */
  dropGone(): void {
    for (const name of this.reaches.keys()) if (!this.results.has(name)) this.reaches.delete(name);
  }

  private listReached(edit: Edit): string[] {
    const isBaseline = this.usesBaselines && this.isBaseline(edit);
    // When the folder comes or goes, its files may get no edit of their own.
    if (isBaseline && edit.path === this.places.baselinesFolder) return [...this.reaches.keys()];
    const owner = isBaseline ? basename(edit.path, '.json').normalize() : undefined;
    return [...this.reaches]
      .filter(([name, reach]) => isReached(reach, edit) || name === owner)
      .map(([name]) => name);
  }

  private isBaseline({ path }: Edit): boolean {
    const folder = this.places.baselinesFolder;
    return path === folder || (dirname(path) === folder && path.endsWith('.json'));
  }
}

function contentsOf(path: string): string {
  try {
    return isFile(path) ? hashBytes(readFileSync(path)) : 'none';
  } catch {
    return 'unreadable';
  }
}
