import type { Game } from '../model/game.ts';
import { World } from '../world/world.ts';
import { Renderer } from './renderer.ts';

/** Folds the whole pipeline with no screen, from a cold start. Returns the number of draws, and throws if render made none. */
export async function renderCheck(game: Game, seed = 0): Promise<number> {
  const world = await World.create(game, { seed });
  try {
    await world.advance();
    const figures = new Renderer(world).frame({ dt: 0, alpha: 0 });
    world.present('audio');
    // The ui does not count: a score over an empty screen is the fault that this looks for.
    if (world.present('render').draws.length > 0) return figures.length;
    throw new Error(
      `Nothing is drawn after one step from seed ${seed}. Check that startup spawns things, and that render draws them.`,
    );
  } finally {
    world.free();
  }
}
