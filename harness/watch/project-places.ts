// The places of a project that matter to every scene.
import { basename, dirname, join, resolve } from 'node:path';
import { git } from '../explain/revision/git.ts';
import { CONFIG_FILE_NAME } from '../project/config.ts';
import type { Project } from '../project/project.ts';
import { isReportFile } from '../report/write.ts';
import { isInside } from '../system/folders.ts';
import { realLocation } from '../system/links.ts';
import type { Places } from './edits.ts';

/** By their real paths, as builds give their inputs. */
export interface ProjectPlaces extends Places {
  root: string;
  config: string;
  scenesFolder: string;
  baselinesFolder: string;
  /** What samesim writes, and the folders that git ignores, which can be vast. */
  isLeftOut: (path: string) => boolean;
}

export async function findProjectPlaces(project: Project): Promise<ProjectPlaces> {
  const root = realLocation(project.root);
  const config = realLocation(resolve(project.cwd, project.configArgument ?? CONFIG_FILE_NAME));
  const scenesFolder = realLocation(project.scenesFolder);
  const baselinesFolder = realLocation(project.baselinesFolder);
  const reports = realLocation(project.reportsFolder);
  const served = project.servedFolders.map(({ folder }) => realLocation(resolve(root, folder)));
  const flags = ['-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const ignored = ((await git(root, ['ls-files', ...flags])) ?? '')
    .split('\0')
    .filter((path) => path.endsWith('/'));
  const leftOut = new Set([...ignored.map((path) => resolve(root, path)), reports]);
  const { replayPath } = project.substitutes ?? {};
  return {
    root,
    config,
    scenesFolder,
    baselinesFolder,
    folders: [root, scenesFolder, baselinesFolder, ...served],
    files: [config, ...(replayPath === undefined ? [] : [realLocation(replayPath)])],
    isLeftOut: (path) =>
      leftOut.has(path) ||
      (dirname(path) === reports && isReportFile(basename(path))) ||
      isInside(path, join(reports, 'captures')),
  };
}
