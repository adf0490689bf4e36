import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { findViteConfig } from '../build/vite/config-file.ts';
import { UsageError } from '../contract/errors.ts';
import { CONFIG_FILE_NAME } from '../project/config.ts';
import { openProject, projectPath, type Options } from '../project/project.ts';
import { hasScenes } from '../project/scenes.ts';
import { planWorkflows } from '../project/workflows/plan.ts';
import { checkPlatforms } from '../session/platforms.ts';
import { writeFileAtomically } from '../system/write-file.ts';

const EXAMPLE_SCENE = `import { defineScene } from 'samesim';

// Replace the balls with your own sim: create it, step it, and report every entity.
export default defineScene({
  steps: [60, 600],
  layout: 'f64',
  create() {
    const balls = Array.from({ length: 20 }, (_, id) => ({ id, x: id, y: 5 + id / 3, vx: 1 - id / 10, vy: 0 }));
    let bounces = 0;
    return {
      step() {
        for (const ball of balls) {
          ball.vy -= 9.81 / 60;
          ball.x += ball.vx / 60;
          ball.y += ball.vy / 60;
          if (ball.y < 0) {
            ball.y = -ball.y;
            ball.vy *= -0.9;
            bounces++;
          }
        }
      },
      transforms(out) {
        for (const ball of balls) out.add2d(ball.id, ball.x, ball.y, 0);
      },
      readings: () => ({ bounces }),
    };
  },
});
`;

export interface Initialization {
  format: 1;
  /** Files from the project's root. */
  written: string[];
  /** Files that were there already, and are untouched. */
  kept: string[];
  /** The builder that the new config names, if the project has a Vite config. */
  builder?: 'vite';
}

export interface InitOptions extends Pick<Options, 'cwd' | 'config' | 'platforms'> {
  /** Also writes this CI system's workflows: a quick check for each push, and the nightly matrix. */
  ci?: 'github';
}

/** Adds what a project lacks, and overwrites nothing. */
export async function init({ ci, ...options }: InitOptions = {}): Promise<Initialization> {
  if (ci !== undefined && ci !== 'github') {
    throw new UsageError(
      `--ci is ${JSON.stringify(ci)}, and the only one is github. docs/reference/nightly.md has the commands for any other system.`,
    );
  }
  const configPath = resolve(options.cwd ?? '.', options.config ?? CONFIG_FILE_NAME);
  const hadConfig = existsSync(configPath);
  const opened = await openProject({ ...options, config: hadConfig ? options.config : undefined });
  await checkPlatforms(opened);
  const builder = !hadConfig && findViteConfig(dirname(configPath)) ? 'vite' : undefined;
  if (!hadConfig)
    writeFileAtomically(
      configPath,
      `${JSON.stringify({ builder, platforms: opened.platforms, variations: [] }, null, 2)}\n`,
    );

  const project = await openProject(options);
  const result: Initialization = { format: 1, written: [], kept: [], ...(builder && { builder }) };
  const note = (path: string, wasWritten: boolean): void =>
    void (wasWritten ? result.written : result.kept).push(projectPath(project, path));
  note(configPath, !hadConfig);
  if (hasScenes(project)) {
    note(project.scenesFolder, false);
  } else {
    const scenePath = join(project.scenesFolder, 'bounce.scene.ts');
    writeFileAtomically(scenePath, EXAMPLE_SCENE);
    note(scenePath, true);
  }
  const ignorePath = join(project.root, '.gitignore');
  note(ignorePath, ignore(ignorePath, [projectPath(project, project.reportsFolder), '.samesim']));
  for (const [path, text] of ci ? planWorkflows(project, configPath) : []) {
    const isNew = !existsSync(path);
    if (isNew) writeFileAtomically(path, text);
    note(path, isNew);
  }
  return result;
}

/** Returns whether it added any line. */
function ignore(path: string, folders: string[]): boolean {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const listed = text.split(/\r?\n/).map((line) => line.trim().replace(/^\/|\/$/g, ''));
  const missing = folders.filter((folder) => !listed.includes(folder));
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = missing.map((folder) => `/${folder}/${newline}`).join('');
  if (lines !== '')
    appendFileSync(path, text === '' || text.endsWith('\n') ? lines : newline + lines);
  return lines !== '';
}
