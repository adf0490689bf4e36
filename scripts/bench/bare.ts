import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder } from '../../harness/installation.ts';
import { openProject } from '../../harness/project/project.ts';
import { findScenes } from '../../harness/project/scenes.ts';
import { prepareScenes, type PreparedScene } from '../../harness/run/prepare.ts';

/** The least that steps a scene and reads every transform. It is source text, so that a page can run it too. */
export const BARE_LOOP = `async (entry, replayText) => {
  const { default: scene } = await import(entry);
  const inputs = replayText?.split('\\n');
  let last;
  const out = {
    add(id, x, y, z, qx, qy, qz, qw) { last = x + y + z + qx + qy + qz + qw; },
    add2d(id, x, y, angle) { last = x + y + angle; },
    addPacked(values) { for (let at = 0; at < values.length; at++) last = values[at]; },
    skip() {},
  };
  const sim = await scene.create({ seed: scene.seed ?? 0, params: scene.params ?? {}, job: async (work) => work() });
  for (let step = 0; step <= scene.steps.at(-1); step++) {
    if (step > 0) await sim.step(inputs && JSON.parse(inputs[step - 1]));
    sim.transforms(out);
    sim.readings?.();
  }
  return String(last);
}`;

/** This repository's scenes, bundled into `folder`. */
export async function prepareOwnScenes(folder: string): Promise<PreparedScene[]> {
  const project = await openProject({ cwd: packageFolder });
  return prepareScenes({ project, tempFolder: folder, signal: new AbortController().signal }, findScenes(project));
}

/** Gives a script that runs the bare loop on Node. With the argument `kill` it ends as a run does, without waiting for background compiles. */
export function writeBareScript({ bundle, request }: PreparedScene): string {
  const script = join(bundle.folder, 'bare.mjs');
  const replay = request.replayFile === undefined ? 'undefined' : `readFileSync(${JSON.stringify(join(bundle.folder, request.replayFile))}, 'utf8')`;
  writeFileSync(script, `import { readFileSync } from 'node:fs';\nawait (${BARE_LOOP})('./${bundle.nodeEntry}', ${replay});\nif (process.argv[2] === 'kill') process.kill(process.pid, 'SIGKILL');\nprocess.exit();`);
  return script;
}
