// A Windows machine to use samesim on: Node for Windows under Wine, with the pack installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { cleanEnvironment } from '../../harness/system/environment.ts';
import { createOnce } from '../../harness/system/once.ts';
import { writeFileAtomically } from '../../harness/system/write-file.ts';
import { windowsCache } from '../../platforms/shared/wine/cache.ts';
import { startWine } from '../../platforms/shared/wine/start.ts';
import { copyCheckout } from '../install/checkout.js';
import { createProject, repository, tempFolder } from '../support/project.js';
import { MINGW } from './support.js';

export const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Gives the function that runs a Windows program. `t` needs only a `teardown`. */
export async function startWindows(t) {
  const ending = new AbortController();
  t.teardown(() => ending.abort());
  const tools = tempFolder(t);
  const [wine] = await Promise.all([
    startWine({ once: createOnce(), signal: ending.signal }),
    buildTools(tools),
  ]);
  const { node } = windowsCache();
  const env = cleanEnvironment({
    ...wine.env,
    WINEPATH: [tools, node].map(onWindows).join(';'),
    WINEDLLOVERRIDES: `${wine.env.WINEDLLOVERRIDES};taskkill.exe=n`,
  });
  let count = 0;

  /** Its streams are files, which Node for Windows can use. */
  async function run(cwd, words, input = '') {
    const base = join(tools, String(count++));
    writeFileSync(`${base}.in`, input);
    const stdio = [
      openSync(`${base}.in`),
      ...['out', 'err'].map((to) => openSync(`${base}.${to}`, 'w')),
    ];
    const [exitCode] = await once(spawn(wine.file, words, { cwd, env, stdio }), 'exit');
    stdio.forEach((fd) => closeSync(fd));
    const [stdout, stderr] = ['out', 'err'].map((to) => readFileSync(`${base}.${to}`, 'utf8'));
    return { exitCode, stdout, stderr, all: stdout + stderr };
  }

  return { run, tools };
}

/** Every project of the machine lies in `root`, and so finds the pack. */
export async function createMachine(t) {
  const { root } = createProject(t, { 'package.json': { private: true } }, 'samesim é ');
  const [{ run, tools }] = await Promise.all([startWindows(t), installPack(t, root)]);
  const cli = onWindows(join(root, 'node_modules/samesim/dist/cli.js'));
  // Wine 8's cmd.exe cannot run npm's own batch files. This one hands on its words as they do.
  writeFileSync(join(tools, 'npx.cmd'), '@node "%~dp0npx.cjs" %*\r\n');
  writeFileSync(
    join(tools, 'npx.cjs'),
    `process.argv.splice(2, 1); import(require('node:url').pathToFileURL(${JSON.stringify(cli)}));`,
  );

  return {
    run,
    /** As `createProject`, with `windows` to run the command line there, and its own TEMP. */
    createProject(own, files) {
      const project = createProject(
        own,
        { 'package.json': { type: 'module' }, ...files },
        join(basename(root), 'game-'),
      );
      const temp = tempFolder(own);
      const setTemp = `data:text/javascript,process.env.TEMP=${encodeURIComponent(JSON.stringify(onWindows(temp)))}`;
      return {
        ...project,
        temp,
        windows: (...args) => run(project.root, ['node', '--import', setTemp, cli, ...args]),
      };
    },
  };
}

/** The pack holds the dist/ under test, so it is not built again. */
async function installPack(t, root) {
  const checkout = tempFolder(t);
  await copyCheckout(checkout);
  cpSync(join(repository, 'dist'), join(checkout, 'dist'), { recursive: true });
  await execa('npm', ['pkg', 'delete', 'scripts.prepare'], { cwd: checkout });
  const { stdout } = await execa('npm', ['pack', '--silent'], { cwd: checkout });
  const flags = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--no-bin-links'];
  await execa(
    'npm',
    ['install', ...flags, '--prefer-offline', '--no-audit', join(checkout, stdout)],
    {
      cwd: root,
    },
  );
}

async function buildTools(folder) {
  const build = (name, ending, ...flags) =>
    execa(MINGW, [
      ...flags,
      join(repository, `test/windows/tools/${name}.c`),
      '-o',
      join(folder, name + ending),
    ]);
  await Promise.all([
    build('bcryptprimitives', '.dll', '-shared'),
    build('taskkill', '.exe'),
    build('hold', '.exe'),
  ]);
  // Go looks for it nowhere else.
  const library = join(windowsCache().prefix, 'drive_c/windows/system32/bcryptprimitives.dll');
  if (!existsSync(library))
    writeFileAtomically(library, readFileSync(join(folder, basename(library))));
}
