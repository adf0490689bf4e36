import type { HuntedScene } from '../hunt/hunt-scene.ts';
import type { Settings } from '../judge/evidence.ts';
import type { Shard } from '../judge/merge/shard.ts';
import type { Header, Report } from './report.ts';

export interface HuntReport extends Header<'hunt'>, Pick<Report, 'startedAt' | 'durationMs'> {
  /** 1 for a find. 3 if there is none, and the hunt proves less than was asked. */
  exitCode: 0 | 1 | 3;
  settings: Pick<
    Settings,
    'platforms' | 'variations' | 'seed' | 'config' | 'sceneSeed' | 'replay'
  > & {
    tries?: number;
    minutes?: number;
    shard?: Shard;
  };
  scenes: [HuntedScene];
}
