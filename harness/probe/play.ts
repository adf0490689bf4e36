import { lastStepOf, type SceneDefinition } from '../contract/definition.ts';
import type { Feature, RunRequest, RunResult } from '../contract/run.ts';
import type { Scene } from '../contract/scene.ts';
import { disturbancesFor } from './conditions/index.ts';
import type { Stage } from './conditions/stage.ts';
import { Fingerprint } from './fingerprint.ts';
import { hasState, OPTIONAL_HOOKS } from './hooks.ts';
import type { Host } from './host.ts';
import type { Kernel } from './kernel.ts';
import { describeMissingFiles } from './missing-files.ts';
import { Player } from './player.ts';
import type { InstalledTaps } from './taps/index.ts';
import { RunTracker } from './tracker.ts';
import { VirtualTime } from './virtual-time/virtual-time.ts';
import type { Workers } from './workers/workers.ts';

const UNASKED_FRAMES =
  'create() waited for frames and got them in real time, so their number can vary. Call advance() there until the game is ready';

export interface SceneRun {
  definition: SceneDefinition;
  request: RunRequest;
  host: Host;
  kernel: Kernel;
  tracker: RunTracker;
  time: VirtualTime | undefined;
  workers: Workers;
  installed: InstalledTaps | undefined;
}

/** Creates a JavaScript scene, and fingerprints each of its steps. */
export async function playScene(
  scene: Scene,
  { definition, request, host, kernel, tracker, time, workers, installed }: SceneRun,
): Promise<RunResult> {
  const { conditions = {}, taps, seed, inputs } = request;
  const player = new Player({
    scene,
    host,
    tracker,
    conditions,
    seed,
    time,
    workers,
    endStep: () => installed?.endStep(),
    inputs: inputs?.split('\n'),
  });
  const lastStep = lastStepOf(definition);
  const stage = (): Stage => ({
    host,
    player,
    conditions,
    definition,
    lastStep,
    fingerprint: new Fingerprint(definition, kernel, taps),
    notes: {},
    notices: [],
  });

  if (conditions.rerun)
    await tracker.runAside(() => playSteps(stage(), tracker, (step) => step === lastStep));
  const played = stage();
  const { fingerprint } = played;
  tracker.fingerprint = fingerprint;
  await playSteps(
    played,
    tracker,
    (step) => step === lastStep || step === taps?.stopAtStep || (installed?.isFull() ?? false),
  );
  const workerNotices = workers.wasUsed ? await workers.finish() : [];
  // A rejection that nobody handled is only reported in a later task.
  await host.nextTask();
  fingerprint.checkIsSound();
  tracker.step = undefined;
  // A variation that stalls the sim has changed the result, which says more.
  if (!taps && !request.conditions) fingerprint.checkProvesSomething();
  const result = fingerprint.result();
  const features = featuresOf(player, host);
  if (time) features.push('virtualTime');
  if (workers.wasUsed) features.push('worker');
  const notices = [
    result.notices ?? [],
    time?.unaskedFrameCount ? UNASKED_FRAMES : [],
    played.notices,
    workerNotices,
    describeMissingFiles(host.folderPath) ?? [],
  ].flat();
  return {
    ...result,
    ...played.notes,
    features,
    notices: notices.length > 0 ? notices : undefined,
  };
}

async function playSteps(
  stage: Stage,
  tracker: RunTracker,
  isLast: (step: number) => boolean,
): Promise<void> {
  const {
    player,
    fingerprint,
    conditions: { disturbBeforeStep = Infinity },
  } = stage;
  const disturbances = disturbancesFor(stage);
  tracker.step = 0;
  await player.create();
  for (let step = 0; ; step++) {
    if (step > 0) await player.advance(step);
    tracker.enter(`${hasState(player.sim) ? 'state(), ' : ''}transforms() or readings()`, step);
    // An await that is not needed would give the scene's own promise callbacks another turn.
    const settling = fingerprint.take(player.sim);
    if (settling) await settling;
    if (step < disturbBeforeStep)
      for (const disturb of disturbances)
        if (disturb.isDue?.(step) ?? true) await tracker.runAside(() => disturb(step));
    if (isLast(step)) return;
  }
}

function featuresOf(player: Player, host: Host): Feature[] {
  const features: Feature[] = [
    'script',
    ...OPTIONAL_HOOKS.filter((hook) => player.sim[hook] !== undefined),
  ];
  if (hasState(player.sim)) features.push('state');
  if (player.jobs.wasUsed) features.push('job');
  if (host.listensForInput?.()) features.push('inputListener');
  return features;
}
