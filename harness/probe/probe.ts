import { endingAt, type SceneDefinition } from '../contract/definition.ts';
import type { ProbeMessage, RunRequest, RunYield } from '../contract/run.ts';
import { applyAmbientConditions } from './conditions/index.ts';
import { readScene } from './definition.ts';
import { playGames } from './games.ts';
import type { Host } from './host.ts';
import { loadKernel } from './kernel.ts';
import { makeInputs } from './make-inputs.ts';
import { describeMissingFiles } from './missing-files.ts';
import { playProgram } from './native/play.ts';
import type { ProgramModule } from './native/program.ts';
import { playScene } from './play.ts';
import { installTaps } from './taps/index.ts';
import { watchTimers } from './timers.ts';
import { RunTracker } from './tracker.ts';
import { VirtualTime } from './virtual-time/virtual-time.ts';
import { Workers } from './workers/workers.ts';

/** Does what `request` asks, and ends by sending `described`, `finished` or `failed`. It never rejects. */
export function runProbe(request: RunRequest, host: Host): Promise<void> {
  const tracker = new RunTracker(host);
  return new Promise((resolve) => {
    let hasEnded = false;
    const end = (message: ProbeMessage): void => {
      if (!hasEnded) host.send(message);
      hasEnded = true;
      resolve();
    };
    const fail = (error: unknown): void => {
      if (error !== undefined && error === tracker.interruption) return;
      const failure = tracker.describe(error);
      const missing = describeMissingFiles(host.folderPath);
      if (missing)
        failure.message = `${failure.message.replace(/\.$/, '')}. Before that, ${missing}`;
      end({ type: 'failed', failure });
    };
    host.onUncaught(fail);
    host.send({ type: 'progress', step: 0 });
    perform(request, host, tracker, fail).then(
      (yielded) => end(yielded ? { type: 'finished', ...yielded } : { type: 'described' }),
      fail,
    );
  });
}

/** Gives undefined if the scene was only loaded. */
async function perform(
  request: RunRequest,
  host: Host,
  tracker: RunTracker,
  fail: (error: unknown) => void,
): Promise<RunYield | undefined> {
  const kernel = await loadKernel();
  const { conditions = {} } = request;
  applyAmbientConditions(conditions);
  const time = request.time && new VirtualTime(host, conditions);
  const taps = request.taps && installTaps(request.taps, tracker);
  // A game's own loop is always pending.
  const listTimers = time || conditions.timers ? undefined : watchTimers();
  const recordDraw = taps?.recordDraw ?? (() => undefined);
  const failInWorker = (error: Error): void => {
    tracker.enter('a worker');
    fail(error);
  };
  const workers = new Workers({ host, request, recordDraw, fail: failInWorker });
  const module = await host.loadScene();
  const { samesimProgram: program } = module as Partial<ProgramModule>;
  if (program) return { result: await playProgram(program, { request, kernel, tracker }) };

  const { scene, definition } = readScene(module);
  host.send({ type: 'loaded', definition });
  if (request.inputSeeds)
    return {
      madeInputs: request.inputSeeds.map((seed) => makeInputs(scene, seed, definition, tracker)),
    };
  if (request.onlyDescribes || !hasAllItNeeds(definition, request, host)) return undefined;
  const run = {
    definition: endingAt(definition, request.lastStep),
    request,
    host,
    kernel,
    tracker,
    time,
    workers,
    installed: taps,
  };
  if (request.seeds) return { games: await playGames(scene, request.seeds, run) };
  const result = await playScene(scene, run);
  return { result: { ...result, ...taps?.result(), pendingTimers: listTimers?.() } };
}

/** The first runs of a check are made before the scene's definition is known. */
function hasAllItNeeds(
  { replay, time, desktop, native }: SceneDefinition,
  request: RunRequest,
  host: Host,
): boolean {
  const hasInputs = replay === undefined || request.inputs !== undefined;
  const hasDom = desktop === undefined || host.createCanvas !== undefined;
  return hasInputs && hasDom && time === request.time && !native;
}
