import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../harness/project/project.ts';
import { findScenes } from '../../harness/project/scenes.ts';
import { prepareScenes, type PreparedScene } from '../../harness/session/prepare.ts';
import { Session } from '../../harness/session/session.ts';
import { packageFolder } from '../../harness/system/installation.ts';
import { moduleOf } from '../module-of.ts';

/** The least that steps a scene and reads what it reports. It is source text, so that a page can run it too. */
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
    sim.transforms?.(out);
    sim.state?.();
    sim.readings?.();
  }
  return String(last);
}`;

/** Gives `use` this repository's scenes, built. */
export async function withOwnScenes<Result>(
  use: (scenes: PreparedScene[]) => Promise<Result>,
): Promise<Result> {
  const project = await openProject({ cwd: packageFolder });
  return Session.with(project, {}, async (session) =>
    use(await prepareScenes(session, findScenes(project), { platforms: [] })),
  );
}

/** Gives a script that runs the bare loop on Node. With the argument `kill` it ends as a run does, without waiting for background compiles. */
export function writeBareScript(scene: PreparedScene): string {
  const { folder, entry } = moduleOf(scene, 'node');
  const script = join(folder, 'bare.mjs');
  writeFileSync(
    script,
    `await (${BARE_LOOP})('./${entry}', ${JSON.stringify(scene.inputs)});\nif (process.argv[2] === 'kill') process.kill(process.pid, 'SIGKILL');\nprocess.exit();`,
  );
  return script;
}
