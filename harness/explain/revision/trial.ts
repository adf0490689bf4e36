import type { RunResult } from '../../contract/run.ts';
import { firstDifference } from '../compare-results.ts';
import type { Pair } from '../explanation.ts';
import type { Lab, Side } from '../lab.ts';
import { attempt } from './copy.ts';
import type { Likeness } from './narrow.ts';

/** Builds and runs a mixture of the old and the new. */
export type Trial = (build: () => Promise<Side>) => Promise<Likeness>;

/** Its runs end at `step`, where the two results part, since a later difference may have another cause. */
export function createTrial(lab: Lab, [before, after]: Pair<RunResult>, step: number): Trial {
  return async (build) => {
    const result = await attempt(async () => lab.run(await build(), { stopAtStep: step }));
    if (result instanceof Error) return 'neither';
    const isOld = firstDifference(before, result) === undefined;
    const isNew = firstDifference(after, result) === undefined;
    if (isOld === isNew) return 'neither';
    return isOld ? 'old' : 'new';
  };
}
