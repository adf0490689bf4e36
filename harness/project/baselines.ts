import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { hasCode, messageOf } from '../system/errors.ts';
import { readEditedJsonFile } from '../system/json-file.ts';
import { refuseDanglingLink } from '../system/links.ts';
import { writeFileAtomically } from '../system/write-file.ts';
import { parseBaseline, type Baseline } from './baseline-format.ts';
import { projectPath, type Project } from './project.ts';
import type { SceneFile } from './scenes.ts';

const FIX = 'Restore it from version control, or delete it and run `npx samesim rebaseline`.';

/** Gives null if the scene has none. */
export async function readBaseline(project: Project, scene: string): Promise<Baseline | null> {
  const path = baselinePath(project, scene);
  const label = projectPath(project, path);
  const data = await readEditedJsonFile(path, label, FIX);
  return data === undefined ? null : parseBaseline(data, label, FIX);
}

/** One that cannot be used goes to `onDamaged` and is left out, or without that it is an error. */
export async function readBaselines(
  project: Project,
  scenes: readonly SceneFile[],
  onDamaged?: (scene: SceneFile, message: string) => void,
): Promise<Map<string, Baseline | null>> {
  const baselines = new Map<string, Baseline | null>();
  for (const scene of scenes) {
    try {
      baselines.set(scene.name, await readBaseline(project, scene.name));
    } catch (error) {
      if (!onDamaged || !(error instanceof UsageError)) throw error;
      onDamaged(scene, error.message);
    }
  }
  return baselines;
}

export function writeBaseline(project: Project, scene: string, baseline: Baseline): void {
  writeFileAtomically(baselinePath(project, scene), `${JSON.stringify(baseline, null, 2)}\n`, {
    outlivesPowerCut: true,
  });
}

export function removeBaseline(project: Project, scene: string): void {
  try {
    rmSync(baselinePath(project, scene), { force: true });
  } catch (error) {
    throw new UsageError(`The baseline of ${scene} cannot be removed: ${messageOf(error)}`);
  }
}

/** The names that have a baseline and no scene. */
export function findOrphanBaselines(project: Project, scenes: readonly SceneFile[]): string[] {
  refuseDanglingLink(project.baselinesFolder, projectPath(project, project.baselinesFolder));
  const names = new Set(scenes.map(({ name }) => name));
  try {
    return readdirSync(project.baselinesFolder)
      .filter((file) => file.endsWith('.json') && !file.startsWith('.'))
      .map((file) => file.slice(0, -'.json'.length).normalize())
      .filter((name) => !names.has(name))
      .sort();
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw new UsageError(`The baselines cannot be listed: ${messageOf(error)}`);
  }
}

export function baselinePath(project: Project, scene: string): string {
  // Files copied from macOS may spell accents as separate characters.
  const pathIn = (form: string): string =>
    join(project.baselinesFolder, `${scene.normalize(form)}.json`);
  return [pathIn('NFC'), pathIn('NFD')].find(existsSync) ?? pathIn('NFC');
}
