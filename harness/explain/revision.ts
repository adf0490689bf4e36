import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { Plugin } from 'esbuild';
import { execa } from 'execa';
import { UsageError } from '../errors.ts';
import { packageFolder } from '../installation.ts';
import { realLocation } from '../project/links.ts';
import { projectPath } from '../project/project.ts';
import { findScenes, hasScenes } from '../project/scenes.ts';
import { prepareScenes, type PreparedScene } from '../run/prepare.ts';
import type { Workspace } from '../run/workspace.ts';

const PACKAGE_FILES = ['package.json', 'package-lock.json', 'npm-shrinkwrap.json', 'yarn.lock', 'pnpm-lock.yaml', 'bun.lock'];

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

/** Those of `packages` that the changes to package and lock files since the revision mention. */
export async function findMovedPackages({ commit, top }: Revision, packages: readonly string[]): Promise<string[]> {
  const diff = await git(top, ['diff', '--no-ext-diff', '--no-color', commit, '--', ...PACKAGE_FILES.map((file) => `:(glob)**/${file}`)]) ?? '';
  const changed = diff.split('\n').filter((line) => /^[+-]/.test(line)).join('\n');
  // A lock file gives a package's version on the line after its name.
  const headings = diff.match(/^ .*(?=\n-\s*"?version)/gm)?.join('\n') ?? '';
  const names = new Set(`${changed}\n${headings}`.replaceAll('node_modules/', ' ').match(/(@[\w.-]+\/)?\w[\w.-]*/g));
  return packages.filter((name) => names.has(name));
}

/**
 * Builds a scene from a copy of the revision's files, with today's installed packages. Neither the working tree nor the index is touched.
 * `borrowed` lists the files, other than packages, that git does not hold or that a path led to outside the copy. They are as they are today.
 */
export async function prepareRevision(workspace: Workspace, name: string, revision: Revision): Promise<PreparedScene & { borrowed: string[] }> {
  const { project, tempFolder } = workspace;
  const copy = join(realpathSync(tempFolder), 'revision');
  const options = { cwd: revision.top, env: { GIT_INDEX_FILE: join(tempFolder, 'index') }, cancelSignal: workspace.signal };
  await execa('git', ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false', 'read-tree', revision.commit], options);
  await execa('git', ['checkout-index', '--all', `--prefix=${copy}/`], options);

  redirectLinks(copy, revision.top);
  const inCopy = (path: string): string => join(copy, relative(revision.top, realpathSync(path)));
  const old = { ...project, root: inCopy(project.root), scenesFolder: inCopy(project.scenesFolder) };
  const file = hasScenes(old) ? findScenes(old).find((scene) => scene.name === name) : undefined;
  if (!file) throw new UsageError(`There is no scene ${JSON.stringify(name)} at ${revision.label}. Name a revision that has it.`);
  const plugin = packagesPlugin(copy, revision.top);
  const [scene] = await prepareScenes(workspace, [{ ...file, file: `${file.file} at ${revision.label}` }], {
    root: old.root,
    adjust: (options) => ({ ...options, plugins: [...options.plugins ?? [], plugin] }),
  });
  const isOwn = (path: string): boolean => [copy, join(realpathSync(packageFolder), 'dist')].some((folder) => isInside(path, folder));
  const borrowed = scene!.bundle.inputs.filter((path) => existsSync(path)).map(realLocation).filter((path) => !isOwn(path) && !isInPackage(path));
  return { ...scene!, borrowed: [...new Set(borrowed)].map((path) => projectPath({ root: realpathSync(project.root) }, path)) };
}

/** A link that names the working tree by its whole path would lead out of the copy, to today's files. */
function redirectLinks(copy: string, top: string, folder = copy): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const entry = lstatSync(path);
    if (entry.isDirectory()) redirectLinks(copy, top, path);
    const target = entry.isSymbolicLink() && isAbsolute(readlinkSync(path)) ? realLocation(path) : undefined;
    if (target === undefined || !isInside(target, top) || !existsSync(join(copy, relative(top, target)))) continue;
    rmSync(path);
    symlinkSync(join(copy, relative(top, target)), path);
  }
}

function isInside(path: string, folder: string): boolean {
  const inner = relative(folder, path);
  return inner.split(sep)[0] !== '..' && !isAbsolute(inner);
}

function isInPackage(path: string): boolean {
  return path.split(sep).includes('node_modules');
}

/** The copy has no node_modules. A package that links back into the repository, as workspaces do, still comes from the copy. */
function packagesPlugin(copy: string, top: string): Plugin {
  const move = (path: string, from: string, to: string): string | undefined => {
    const inner = relative(from, path);
    return isInside(path, from) && !isInPackage(inner) ? join(to, inner) : undefined;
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
        return { path: older !== undefined && existsSync(older) ? older : found, sideEffects, external, suffix };
      });
    },
  };
}

async function git(cwd: string, args: string[]): Promise<string | undefined> {
  // Without this, git may refresh the index as it reads.
  const { exitCode, stdout } = await execa('git', args, { cwd, reject: false, env: { GIT_OPTIONAL_LOCKS: '0' } });
  return exitCode === 0 ? stdout : undefined;
}
