import { refuseGenerator } from '../hooks.ts';
import type { Player } from '../player.ts';
import { SeededRandom } from '../random.ts';
import { findChange } from './snapshot-change.ts';
import type { Disturbance, Stage } from './stage.ts';

const LATE_JOINS = 6;

/** Saves, runs ahead and restores, back to back, so that every step is run twice. */
export function rollBack({
  player,
  fingerprint,
  conditions,
  lastStep,
  notices,
}: Stage): Disturbance {
  const random = new SeededRandom(conditions.seed);
  // Long scenes roll back further, which keeps them to about 200 saves.
  const longestSteps = Math.max(8, Math.ceil(lastStep / 100));
  let nextSaveStep = 0;
  let sharedPath: string | undefined;
  return async (step) => {
    if (step !== nextSaveStep || step === lastStep) return;
    nextSaveStep = Math.min(lastStep, step + random.between(1, longestSteps));
    const { returned, saved } = await save(player, conditions.restore !== 'alias');
    if (conditions.restore === 'save-only') return;
    for (let ahead = step + 1; ahead <= nextSaveStep; ahead++) {
      await player.advance(ahead);
      const settling = fingerprint.preview(player.sim, ahead);
      if (settling) await settling;
    }
    if (conditions.restore === 'rollback' && sharedPath === undefined) {
      sharedPath = findChange(saved, returned);
      if (sharedPath !== undefined) notices.push(describeSharing(sharedPath));
    }
    await player.call('restore()', () => player.sim.restore?.(saved), step);
  };
}

/** Moves the state into a fresh create(), once in each sixth of the run. */
export function joinLate({ player, conditions, lastStep }: Stage): Disturbance {
  const random = new SeededRandom(conditions.seed);
  const partStart = (part: number): number => Math.floor((part * lastStep) / LATE_JOINS);
  const joinSteps = Array.from({ length: LATE_JOINS }, (_, part) =>
    random.between(partStart(part), Math.max(partStart(part), partStart(part + 1) - 1)),
  );
  return async (step) => {
    if (!joinSteps.includes(step)) return;
    const { saved } = await save(player, true);
    await player.create();
    await player.call('restore()', () => player.sim.restore?.(saved));
  };
}

function save(player: Player, isCloned: boolean): Promise<{ returned: unknown; saved: unknown }> {
  return player.call(isCloned ? 'save(), or cloning what it returned,' : 'save()', async () => {
    const returned = await player.sim.save?.();
    refuseGenerator('save()', returned);
    return { returned, saved: isCloned ? structuredClone(returned) : returned };
  });
}

function describeSharing(path: string): string {
  return `save() shares objects with the live state: ${path} changed as the sim ran on. The restore variation clones each snapshot, which hides that. If the game does not, check it with --variation alias`;
}
