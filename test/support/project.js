import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const repository = fileURLToPath(new URL('../..', import.meta.url));
export const cli = join(repository, 'dist/cli.js');

/** A folder that goes when the test ends. */
export function tempFolder(t, prefix = 'samesim-test-') {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
  t.teardown(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A throwaway project to run the real command line in. `files` maps paths to text, bytes, or data to write as JSON. */
export function createProject(t, files = {}, prefix = undefined) {
  const root = tempFolder(t, prefix);
  const project = {
    root,
    path: (file) => join(root, file),
    exists: (file) => existsSync(join(root, file)),
    read: (file) => readFileSync(join(root, file), 'utf8'),
    readJson: (file) => JSON.parse(project.read(file)),
    remove: (file) => rmSync(join(root, file), { recursive: true }),
    write(file, contents) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(
        join(root, file),
        typeof contents === 'string' || contents instanceof Uint8Array
          ? contents
          : JSON.stringify(contents),
      );
    },
    /** Copies a file or folder of this repository. */
    copy: (from, to) => cpSync(join(repository, from), join(root, to), { recursive: true }),
    /** Lets scenes import the engines that this repository has installed. */
    linkPackages: () =>
      symlinkSync(join(repository, 'node_modules'), join(root, 'node_modules'), 'junction'),
    /** Gives execa's subprocess, which never rejects. */
    run: (args, options = {}) =>
      execa(process.execPath, [cli, ...args], {
        cwd: root,
        reject: false,
        all: true,
        ...options,
        env: { FORCE_COLOR: undefined, GITHUB_STEP_SUMMARY: undefined, ...options.env },
      }),
    /** Runs with --json, and adds `report` and its first `scene` to the result. */
    async json(args, options) {
      const result = await project.run([args[0], '--json', ...args.slice(1)], options);
      const report = JSON.parse(result.stdout);
      return { ...result, report, scene: report.scenes?.[0] };
    },
  };
  for (const [file, contents] of Object.entries(files)) project.write(file, contents);
  return project;
}

/** The source of a scene with one entity at (x, 0, 0), where x counts the steps. Each option is a piece of code to put in. */
export function counterScene({
  top = '',
  keys = '',
  steps = '[10, 40]',
  layout = 'f64',
  create = '',
  step = '',
  hooks = '',
} = {}) {
  return `${top}
export default { steps: ${steps}, layout: '${layout}', ${keys}
  async create({ seed, params, job }) {
    let n = 0, x = 0; ${create}
    return {
      step(input) { n++; x++; ${step} },
      transforms(out) { out.add('a', x, 0, 0, 0, 0, 0, 1); },
      ${hooks}
    };
  },
};
`;
}

/** Scene code for `top` that defines `runNumber()`: 1 for the first caller in any process, then 2, and so on. */
export function runCounter(t) {
  return `import { mkdirSync } from 'node:fs';
function runNumber() {
  for (let number = 1; ; number++) {
    try { mkdirSync(${JSON.stringify(tempFolder(t))} + '/' + number); return number; } catch {}
  }
}`;
}
