import { createProject } from '../support/project.js';

export const STAMPS = String.raw`step=(?<step>\d+) hash=(?<digest>[0-9a-f]+)(?: n=(?<entities>\d+))?`;

/** A script that prints a stamp at each tenth step. `each` may change `hash`, or `continue`. */
export function script({ each = '', print = 'console.log(text)', end = '', last = 40 } = {}) {
  return `const isOther = process.env.OTHER !== undefined;
for (let step = 0; step <= ${last}; step += 10) {
  let hash = (step + 171).toString(16);
  ${each}
  const text = \`step=\${step} hash=\${hash}\`;
  ${print};
}
${end}`;
}

/** With `hasOther`, the build `native:other` runs the script with `isOther` set. */
export function adoptedScene({ hasOther, run = ['node', 'sim.js'], ...keys } = {}) {
  const other = hasOther ? { run, env: { OTHER: '1' } } : undefined;
  const native = { stamps: STAMPS, targets: { native: { run }, 'native:other': other }, ...keys };
  return `export default ${JSON.stringify({ steps: [20, 40], native })};`;
}

export function createAdoptedProject(t, program, scene) {
  return createProject(t, {
    'samesim.config.json': { platforms: ['native'] },
    'scenes/sim.js': script(program),
    'scenes/sim.scene.js': adoptedScene(scene),
  });
}
