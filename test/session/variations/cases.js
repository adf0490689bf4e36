import { counterScene, createProject } from '../../support/project.js';

/** Runs a command over scenes given by name, as counterScene's options or as source. */
export async function check(t, scenes, args, files = {}) {
  const sources = Object.entries(scenes).map(([name, scene]) => [
    `scenes/${name}.scene.js`,
    typeof scene === 'string' ? scene : counterScene(scene),
  ]);
  const project = createProject(t, { ...Object.fromEntries(sources), ...files });
  const platform = args.includes('--platform') ? [] : ['--platform', 'node'];
  const { report } = await project.json([...args, ...platform, '--no-baseline']);
  return Object.fromEntries(report.scenes.map((scene) => [scene.name, scene]));
}

/** Each fault must be fragile, and each innocent scene must have had the variation and passed. */
export async function expectVerdicts(
  t,
  variation,
  { faults = {}, innocent = {}, args = [], files },
) {
  const flags = ['verify', '--variation', variation, ...args];
  const scenes = await check(t, { ...faults, ...innocent }, flags, files);
  for (const name of Object.keys(faults)) t.deepEqual(scenes[name].problems, ['fragile'], name);
  for (const name of Object.keys(innocent)) {
    t.is(scenes[name].verdict, 'agreed', `${name}: ${scenes[name].findings[0]?.message}`);
    t.true(
      scenes[name].runs.some((run) => run.variation === variation),
      name,
    );
  }
  return scenes;
}

/** A scene whose `game.at` is the nested part of its state. */
export function savingScene(save, { at = '[0]', move = 'game.at[0]++', read = 'game.at[0]' } = {}) {
  return {
    create: `let game = { tick: 0, at: ${at}, rules: { speed: 1 } };`,
    step: `game.tick++; ${move}; x = game.tick + ${read};`,
    hooks: `save: () => (${save}), restore(saved) { game = { ...saved }; },`,
  };
}
