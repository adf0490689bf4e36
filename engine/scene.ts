import type { Layout, Scene, Sim } from 'samesim';
import { holesOf } from './holes.ts';
import type { Game } from './model/game.ts';
import { outline } from './model/pipeline.ts';
import type { Settings } from './model/settings.ts';
import { Renderer } from './render/renderer.ts';
import { takeHostEvent } from './world/host.ts';
import { reportTransforms } from './world/report.ts';
import { World, type Snapshot } from './world/world.ts';

type SceneOptions = Pick<Scene, 'steps' | 'seed' | 'replay' | 'variations'> & { layout: Layout };

/** Makes a game a samesim scene with every hook. It runs offline, on the high tier. */
export function gameScene(game: Game, options: SceneOptions): Scene<Settings, unknown, Snapshot> {
  return {
    ...options,
    params: { tier: 'high', mode: 'offline' },
    holes: holesOf(game),
    pipeline: outline(game.pipeline),
    create: async ({ seed, params, job }) =>
      simOf(await World.create(game, { ...params, seed, job }), options.layout),
  };
}

function simOf(world: World, layout: Layout): Sim<unknown, Snapshot> {
  const renderer = new Renderer(world);
  return {
    step: (input) => world.advance(actionsOf(input, world)),
    transforms: (out) => reportTransforms(world, layout, out),
    readings: () => ({ ...world.readings(), rng: world.rng, things: world.things.count }),
    render: (frame) => renderer.frame(frame),
    audio: () => world.present('audio').sounds,
    hostEvent: (event) => takeHostEvent(world, event, renderer.draws),
    save: () => world.save(),
    restore: (snapshot) => world.restore(snapshot),
  };
}

/** A step's snapshot is the list of the actions held in it. */
function actionsOf(input: unknown, { game, step }: World): readonly string[] {
  if (input === undefined) return [];
  const known: unknown[] = Object.values(game.controls ?? {});
  if (Array.isArray(input) && input.every((action) => known.includes(action)))
    return input as string[];
  throw new Error(
    `The input of step ${step + 1n} is ${JSON.stringify(input)}, which is not a list of this game's actions (${known.join(', ')}). ` +
      'Record the replay again.',
  );
}
