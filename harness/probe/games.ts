import { lastStepOf } from '../contract/definition.ts';
import type { GameResult } from '../contract/run.ts';
import type { Scene } from '../contract/scene.ts';
import { timerQueue } from './conditions/timers/queue.ts';
import { DefinitionError } from './errors.ts';
import type { Host } from './host.ts';
import { playScene, type SceneRun } from './play.ts';
import { realNow } from './real-time.ts';

/** Plays one game after another, each from its own `create()`. The scene's modules stay loaded. */
export async function playGames(
  scene: Scene,
  seeds: readonly number[],
  run: SceneRun,
): Promise<GameResult[]> {
  const { request, definition, workers } = run;
  const host = withoutCaptures(run.host);
  const lines = request.inputs?.split('\n');
  const length = lastStepOf(definition);
  const games: GameResult[] = [];
  for (const seed of seeds) {
    const start = games.length * length;
    const inputs = lines?.slice(start, start + length).join('\n');
    const startMs = realNow();
    const game = await playGame(scene, { ...run, host, request: { ...request, seed, inputs } });
    games.push({ ...game, durationMs: Math.max(0, realNow() - startMs) });
    // Their replies are held back once a game is over.
    if (workers.wasUsed) break;
  }
  return games;
}

async function playGame(scene: Scene, run: SceneRun): Promise<GameResult> {
  const { tracker } = run;
  tracker.fingerprint = undefined;
  // On the last game's clock, this one's timers would never come due.
  timerQueue.nowMs = 0;
  try {
    const { trail, stepTrails, idTrail, restoreMismatchStep } = await playScene(scene, run);
    return { result: { trail, stepTrails, idTrail, restoreMismatchStep } };
  } catch (error) {
    if (error instanceof DefinitionError) throw error;
    return { failure: { ...tracker.describe(error), stack: undefined } };
  }
}

function withoutCaptures(host: Host): Host {
  return {
    ...host,
    send(message) {
      if (message.type !== 'capture') host.send(message);
    },
  };
}
