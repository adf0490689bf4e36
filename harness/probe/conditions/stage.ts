import type { SceneDefinition } from '../../contract/definition.ts';
import type { Conditions, RunResult } from '../../contract/run.ts';
import type { Fingerprint } from '../fingerprint.ts';
import type { Host } from '../host.ts';
import type { Player } from '../player.ts';

/** The run that a disturbance acts on. */
export interface Stage {
  host: Host;
  player: Player;
  fingerprint: Fingerprint;
  conditions: Conditions;
  definition: SceneDefinition;
  lastStep: number;
  /** Goes into the result. */
  notes: Pick<RunResult, 'lastEvents'>;
  notices: string[];
}

/** Runs after each step has been fingerprinted, from step 0. */
export interface Disturbance {
  (step: number): Promise<void>;
  /** Asked first. Even a call that does nothing gives the scene's promise callbacks a turn. */
  isDue?(step: number): boolean;
}
