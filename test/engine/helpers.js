import { behaviour, flatCamera, gameScene, pipeline, stage } from '../../engine/index.ts';

export const gameOf = (things, stages, rest = {}) => ({
  things,
  pipeline: pipeline(stages),
  camera: flatCamera(0, 0, 10, 0),
  ...rest,
});

export const startWith = (...commands) =>
  stage('startup', [behaviour('setup', { writes: ['spawn'], run: () => ({ commands }) })]);

export const statesOf = (world, kind) =>
  world.things
    .view(kind)
    .all()
    .map(({ state }) => state);

export const simOf = (game, { layout = 'f64', ...context } = {}) =>
  start(gameScene(game, { steps: [1], layout }), context);

export function start(scene, { params, job = async (work) => work() } = {}) {
  return scene.create({ seed: scene.seed ?? 0, params: { ...scene.params, ...params }, job });
}

export async function advance(world, steps) {
  for (let step = 0; step < steps; step++) await world.advance();
}

/** What the harness would be given: the hashed records in order, and the ids of the entities opted out. */
export function reported(sim) {
  const [ids, records, skipped] = [[], [], []];
  const add = (id, ...values) => {
    ids.push(id);
    records.push(values);
  };
  sim.transforms({
    add,
    skip: (id) => skipped.push(id),
    addPacked: (values, { ids, stride }) =>
      ids.forEach((id, index) => add(id, ...values.subarray(index * stride, index * stride + 7))),
  });
  return { ids, records, skipped };
}
