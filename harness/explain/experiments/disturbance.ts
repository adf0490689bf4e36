import type { Conditions, Feature, RunResult } from '../../contract/run.ts';
import type { HostEvent } from '../../contract/scene.ts';
import { bisect } from '../bisect.ts';
import { firstDifference } from '../compare-results.ts';
import type { Experiment } from './experiment.ts';

/**
 * Ends a variation's disturbances earlier and earlier, to find the first one that reaches the sim.
 */
export const disturbanceExperiment: Experiment = {
  appliesTo: ({ verdict }) => verdict === 'fragile',
  async run({ lab, sides: [a, b], step, varied }) {
    const { conditions = {} } = b;
    const disturbedHook = hookOf(conditions);
    if (!varied || disturbedHook === undefined) return {};
    lab.announce('narrowing down the step');
    const runWith = (changes: Conditions): Promise<RunResult> =>
      lab.run({ ...b, conditions: { ...conditions, ...changes } }, { stopAtStep: step });
    const [plain, undisturbed] = await Promise.all([
      lab.run(a, { stopAtStep: step }),
      runWith({ disturbBeforeStep: 0 }),
    ]);
    const differs = (result: RunResult): boolean =>
      (firstDifference(plain, result) ?? Infinity) <= step;
    if (differs(undisturbed)) return {};
    const disturbBeforeStep = await bisect(step + 1, async (count) =>
      differs(await runWith({ disturbBeforeStep: count })),
    );
    const shortest = await runWith({ disturbBeforeStep });
    if (!differs(shortest)) return {};

    // A snapshot that fails even when it is cloned is not the fault of what it shares.
    const failsCloned =
      conditions.restore === 'alias' &&
      differs(await runWith({ disturbBeforeStep, restore: 'rollback' }));
    const restore = failsCloned ? 'rollback' : conditions.restore;
    const isSaveEnough =
      restore === 'rollback' && differs(await runWith({ disturbBeforeStep, restore: 'save-only' }));
    const hook =
      isSaveEnough || restore === 'alias' ? 'save' : withWorkers(disturbedHook, plain.features);
    const causeStep = disturbBeforeStep - 1;
    const summary = describe(hook, restore, causeStep, shortest.lastEvents ?? []);
    const evidence = `The difference appears when the variation acts up to step ${causeStep}, and not when it stops just before.`;
    const kind = failsCloned ? 'restore' : varied.variation;
    return {
      cause: { kind, name: hook, hook, step: causeStep, summary, evidence },
    };
  },
};

function hookOf({
  frames,
  capture,
  audio,
  noise,
  lateJobs,
  restore,
  timers,
}: Conditions): string | undefined {
  if (frames !== undefined || capture) return 'render';
  if (noise) return noise === 'hook' ? 'hostEvent' : 'input listener';
  if (audio) return 'audio';
  if (lateJobs) return 'job';
  if (timers) return 'timer';
  return restore && 'restore';
}

/** The `jobs` variation acts on both, and cannot tell them apart. */
function withWorkers(hook: string, features: readonly Feature[]): string {
  if (hook !== 'job' || !features.includes('worker')) return hook;
  return features.includes('job') ? 'job or worker' : 'worker';
}

function describe(
  hook: string,
  restore: Conditions['restore'],
  step: number,
  events: HostEvent[],
): string {
  if (hook === 'timer') return `a timer that comes due after step ${step} changes the sim`;
  if (restore === 'alias')
    return `what save() returned at step ${step} shares objects with the live state, so later steps change it`;
  if (hook === 'job')
    return `the result of a job() requested at step ${step} is used when it arrives`;
  if (hook.endsWith('worker'))
    return `the reply of a ${hook} at step ${step} is used when it arrives`;
  if (hook === 'restore')
    return `restore() of the state saved at step ${step}${restore === 'late-join' ? ', into a fresh create(),' : ''} does not bring all of it back`;
  const caller = hook === 'input listener' ? "a listener for the page's input" : `${hook}()`;
  const sent = events.map((event) => JSON.stringify(event)).join(' or ');
  return `${caller}${sent && ` with ${sent}`} after step ${step} changes the sim`;
}
