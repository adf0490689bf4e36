import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { Plugin } from 'esbuild';
import { execa } from 'execa';
import { UsageError } from '../errors.ts';
import { projectPath } from '../project/project.ts';
import { findScenes, hasScenes } from '../project/scenes.ts';
import { prepareScenes, type PreparedScene } from '../run/prepare.ts';
import type { Workspace } from '../run/workspace.ts';

export interface Revision {
  /** As the user named it. */
  label: string;
  commit: string;
  /** The top of the working tree. */
  top: string;
}

export async function findRevision(root: string, label: string): Promise<Revision> {
  const top = await git(root, ['rev-parse', '--show-toplevel']);
  if (top === undefined) throw new UsageError(`--against needs git, and ${root} is not in a git repository, or git is not installed.`);
  const commit = await git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${label}^{commit}`]);
  if (commit === undefined) throw new UsageError(`--against ${JSON.stringify(label)} is not a revision of this repository. Name a commit, branch or tag.`);
  return { label, commit, top: realpathSync(top) };
}

/** The commit that last changed a file, if it is in git. */
export async function findLastRevision(root: string, path: string): Promise<Revision | undefined> {
  const commit = await git(root, ['--literal-pathspecs', 'log', '-1', '--format=%h', '--', path]);
  return commit ? findRevision(root, commit) : undefined;
}

/** Files, from the project's root, that differ between the revision and the working tree. */
export async function listChangedFiles(root: string, { commit, top }: Revision): Promise<string[]> {
  const files = (await git(top, ['diff', '--name-only', '-z', commit, '--']))?.split('\0').filter(Boolean) ?? [];
  return files.map((file) => projectPath({ root: realpathSync(root) }, join(top, file)));
}

/**
 * Builds a scene from a copy of the revision's files, with today's installed packages. Neither the working tree nor the index is touched.
 * `borrowed` lists the repository's own files that git does not hold, and that come from today's working tree.
 */
export async function prepareRevision(workspace: Workspace, name: string, revision: Revision): Promise<PreparedScene & { borrowed: string[] }> {
  const { project, tempFolder } = workspace;
  const copy = join(realpathSync(tempFolder), 'revision');
  const options = { cwd: revision.top, env: { GIT_INDEX_FILE: join(tempFolder, 'index') }, cancelSignal: workspace.signal };
  await execa('git', ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false', 'read-tree', revision.commit], options);
  await execa('git', ['checkout-index', '--all', `--prefix=${copy}/`], options);

  const inCopy = (path: string): string => join(copy, relative(revision.top, realpathSync(path)));
  const old = { ...project, root: inCopy(project.root), scenesFolder: inCopy(project.scenesFolder) };
  const file = hasScenes(old) ? findScenes(old).find((scene) => scene.name === name) : undefined;
  if (!file) throw new UsageError(`There is no scene ${JSON.stringify(name)} at ${revision.label}. Name a revision that has it.`);
  const borrowed = new Set<string>();
  const plugin = packagesPlugin(copy, revision.top, borrowed);
  const [scene] = await prepareScenes(workspace, [{ ...file, file: `${file.file} at ${revision.label}` }], {
    root: old.root,
    adjust: (options) => ({ ...options, plugins: [...options.plugins ?? [], plugin] }),
  });
  return { ...scene!, borrowed: [...borrowed].map((path) => projectPath({ root: realpathSync(project.root) }, path)) };
}

/** The copy has no node_modules. A package that links back into the repository, as workspaces do, still comes from the copy. */
function packagesPlugin(copy: string, top: string, borrowed: Set<string>): Plugin {
  const move = (path: string, from: string, to: string): string | undefined => {
    const inner = relative(from, path);
    return inner.startsWith('..') || isAbsolute(inner) || inner.split(sep).includes('node_modules') ? undefined : join(to, inner);
  };
  return {
    name: 'samesim-revision',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, async ({ path, pluginData, kind, resolveDir }) => {
        const todaysFolder = move(resolveDir, copy, top);
        if (pluginData !== undefined || todaysFolder === undefined) return undefined;
        if ((await build.resolve(path, { kind, resolveDir, pluginData: copy })).errors.length === 0) return undefined;
        const { errors, path: found, sideEffects, external, suffix } = await build.resolve(path, { kind, resolveDir: todaysFolder, pluginData: copy });
        if (errors.length > 0) return undefined;
        const older = external ? undefined : move(found, top, copy);
        if (older !== undefined && !existsSync(older)) borrowed.add(found);
        return { path: older === undefined || borrowed.has(found) ? found : older, sideEffects, external, suffix };
      });
    },
  };
}

async function git(cwd: string, args: string[]): Promise<string | undefined> {
  // Without this, git may refresh the index as it reads.
  const { exitCode, stdout } = await execa('git', args, { cwd, reject: false, env: { GIT_OPTIONAL_LOCKS: '0' } });
  return exitCode === 0 ? stdout : undefined;
}
