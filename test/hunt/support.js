import { createProject } from '../support/project.js';

const GENERATOR = 'inputs: (random) => ({ left: random() < 0.4, fire: random() < 0.15 }),';

/** A walker, in whose `w.streak` the steps of unbroken fire are counted. Each option is a piece of code to put in. */
function walker({ top = '', keys = GENERATOR, create = '', step = '', hooks = '' } = {}) {
  return `${top}
export default { steps: [20, 60], ${keys}
  create({ seed, advance }) {
    const w = { n: 0, x: Number(seed) % 1000, streak: 0 }; ${create}
    return {
      step(input) {
        w.n++;
        w.x += input?.left ? -1 : 1;
        w.streak = input?.fire ? w.streak + 1 : 0;
        ${step}
      },
      state: () => w, ${hooks}
    };
  },
};`;
}

/** A project on Node alone, whose scene `a` is a `walker`. */
export function createHunt(t, scene, files = {}) {
  const project = createProject(t, {
    'samesim.config.json': { platforms: ['node'] },
    'scenes/a.scene.js': walker(scene),
    ...files,
  });
  return { ...project, hunt: (...flags) => project.json(['hunt', 'a', ...flags]) };
}

export const replayOf = (inputs) =>
  ['{"format":1}', ...inputs.map((input) => JSON.stringify(input)), ''].join('\n');
