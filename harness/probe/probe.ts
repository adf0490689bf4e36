import type { ProbeMessage, RunRequest, RunResult } from '../contract/run.ts';
import { applyAmbientConditions } from './conditions/index.ts';
import { readScene } from './definition.ts';
import type { Host } from './host.ts';
import { loadKernel } from './kernel.ts';
import { playProgram } from './native/play.ts';
import type { ProgramModule } from './native/program.ts';
import { playScene } from './play.ts';
import { installTaps } from './taps/index.ts';
import { watchTimers } from './timers.ts';
import { RunTracker } from './tracker.ts';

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
    const fail = (error: unknown): void =>
      end({ type: 'failed', failure: tracker.describe(error) });
    host.onUncaught(fail);
    host.send({ type: 'progress', step: 0 });
    perform(request, host, tracker).then(
      (result) => end(result ? { type: 'finished', result } : { type: 'described' }),
      fail,
    );
  });
}

/** Gives undefined if the scene was only loaded. */
async function perform(
  request: RunRequest,
  host: Host,
  tracker: RunTracker,
): Promise<RunResult | undefined> {
  const kernel = await loadKernel();
  applyAmbientConditions(request.conditions ?? {});
  const taps = request.taps && installTaps(request.taps, tracker);
  const listTimers = watchTimers();
  const module = await host.loadScene();
  const { samesimProgram: program } = module as Partial<ProgramModule>;
  if (program) return playProgram(program, { request, kernel, tracker });

  const { scene, definition } = readScene(module);
  host.send({ type: 'loaded', definition });
  const lacksInputs = definition.replay !== undefined && request.inputs === undefined;
  if (request.onlyDescribes || lacksInputs || definition.native) return undefined;
  const result = await playScene(scene, {
    definition,
    request,
    host,
    kernel,
    tracker,
    isTapFull: () => taps?.isFull() ?? false,
  });
  return { ...result, ...taps?.result(), pendingTimers: listTimers() };
}
