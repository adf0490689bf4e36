import { playProgram } from '../native/probe/play.ts';
import { applyAmbientConditions, disturbancesFor, type Stage } from './conditions/index.ts';
import { readScene } from './definition.ts';
import { Fingerprint } from './fingerprint.ts';
import { OPTIONAL_HOOKS } from './hooks.ts';
import type { Host } from './host.ts';
import { loadKernel } from './kernel.ts';
import { Player } from './player.ts';
import { Position } from './position.ts';
import type { Feature, ProbeMessage, RunRequest } from './protocol.ts';
import { installTaps } from './taps/index.ts';
import { watchTimers } from './timers.ts';

/** Does what `request` asks, and ends by sending `described`, `finished` or `failed`. It never rejects. */
export function runProbe(request: RunRequest, host: Host): Promise<void> {
  const position = new Position(host);
  return new Promise((resolve) => {
    let hasEnded = false;
    const end = (message: ProbeMessage): void => {
      if (!hasEnded) host.send(message);
      hasEnded = true;
      resolve();
    };
    const fail = (error: unknown): void => end({ type: 'failed', failure: position.describe(error) });
    host.onUncaught(fail);
    host.send({ type: 'progress', step: 0 });
    perform(request, host, position).then(end, fail);
  });
}

async function perform(request: RunRequest, host: Host, position: Position): Promise<ProbeMessage> {
  if (request.task === 'describe') return { type: 'described', definition: readScene(await host.loadScene()).definition };

  const { conditions = {}, inspection, replayFile } = request;
  const kernel = await loadKernel();
  const inputs = replayFile === undefined ? undefined : (await host.readText(replayFile)).split('\n');
  applyAmbientConditions(conditions);
  const taps = inspection && installTaps(inspection, position);
  const listTimers = watchTimers();
  const module = await host.loadScene();
  const { scene, definition } = readScene(module);
  if (request.task === 'both') {
    if (definition.native ?? definition.replay) return { type: 'described', definition };
    host.send({ type: 'described', definition, goesOn: true });
  }
  if (definition.native) return { type: 'finished', result: await playProgram({ module, definition, request, inputs, kernel, position }) };
  const player = new Player({ scene, host, position, conditions, inputs });
  const lastStep = definition.steps.at(-1)!;
  const stage = (): Stage => ({ host, player, conditions, definition, lastStep, fingerprint: new Fingerprint(definition, kernel, inspection), notes: {} });

  if (conditions.rerun) await play(stage(), position, (step) => step === lastStep);
  const played = stage();
  position.fingerprint = played.fingerprint;
  await play(played, position, (step) => step === lastStep || step === inspection?.stopAtStep || taps?.isFull() === true);
  // A rejection that nobody handled is only reported in a later task.
  await host.nextTask();
  played.fingerprint.checkIsSound();
  position.step = undefined;
  // A variation that stalls the sim has changed the result, which says more.
  if (!inspection && !request.conditions) played.fingerprint.checkProvesSomething();
  const found = { ...played.fingerprint.result(), ...played.notes, ...taps?.result() };
  return { type: 'finished', result: { ...found, pendingTimers: listTimers(), features: featuresOf(player, host) } };
}

async function play(stage: Stage, position: Position, isLast: (step: number) => boolean): Promise<void> {
  const { player, fingerprint, conditions } = stage;
  const disturbances = disturbancesFor(stage);
  const calmFromStep = conditions.calmFromStep ?? Infinity;
  position.step = 0;
  await player.create();
  for (let step = 0; ; step++) {
    if (step > 0) await player.advance(step);
    position.enter('transforms() or readings()', step);
    // An await that is not needed would give the scene's own promise callbacks another turn.
    const settling = fingerprint.take(player.sim);
    if (settling) await settling;
    if (step < calmFromStep) for (const disturb of disturbances) await disturb(step);
    if (isLast(step)) return;
  }
}

function featuresOf(player: Player, host: Host): Feature[] {
  const features: Feature[] = OPTIONAL_HOOKS.filter((hook) => player.sim[hook] !== undefined);
  if (player.jobs.wasUsed) features.push('job');
  if (host.listensForInput?.()) features.push('inputListener');
  return features;
}
