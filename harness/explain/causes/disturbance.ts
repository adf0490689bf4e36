import type { Conditions, RunResult } from '../../probe/protocol.ts';
import type { HostEvent, VariationName } from '../../probe/scene.ts';
import { bisect, partingStep } from '../lab.ts';
import type { Inquiry, ProvenCause } from './inquiry.ts';

/** Ends the variation's disturbances earlier and earlier, to find the first one that reaches the sim. */
export async function findGuiltyDisturbance({ lab, sides: [a, b], step }: Inquiry, variation: VariationName): Promise<ProvenCause | undefined> {
  const conditions = b.conditions!;
  if (hookOf(conditions) === undefined) return undefined;
  lab.announce('narrowing down the step');
  const runWith = (changes: Conditions): Promise<RunResult> => lab.run({ ...b, conditions: { ...conditions, ...changes } }, { stopAtStep: step });
  const [plain, calm] = await Promise.all([lab.run(a, { stopAtStep: step }), runWith({ calmFromStep: 0 })]);
  const differs = (result: RunResult): boolean => (partingStep(plain, result) ?? Infinity) <= step;
  if (differs(calm)) return undefined;
  const calmFromStep = await bisect(step + 1, async (count) => differs(await runWith({ calmFromStep: count })));
  const guilty = await runWith({ calmFromStep });
  if (!differs(guilty)) return undefined;

  const isSaveEnough = conditions.restore === 'rollback' && differs(await runWith({ calmFromStep, restore: 'save-only' }));
  const hook = isSaveEnough ? 'save' : hookOf(conditions)!;
  const guiltyStep = calmFromStep - 1;
  return {
    kind: variation,
    name: hook,
    hook,
    step: guiltyStep,
    summary: describe(hook, conditions, guiltyStep, guilty.lastEvents ?? []),
    evidence: `The difference appears when the variation acts up to step ${guiltyStep}, and not when it stops just before.`,
  };
}

function hookOf({ frames, capture, audio, noise, lateJobs, restore }: Conditions): string | undefined {
  if (frames !== undefined || capture) return 'render';
  if (noise) return noise === 'hook' ? 'hostEvent' : 'input listener';
  if (audio) return 'audio';
  if (lateJobs) return 'job';
  return restore && 'restore';
}

function describe(hook: string, { restore }: Conditions, step: number, events: HostEvent[]): string {
  if (hook === 'job') return `the result of a job() requested at step ${step} is used when it arrives`;
  if (hook === 'restore') return `restore() of the state saved at step ${step}${restore === 'late-join' ? ', into a fresh create(),' : ''} does not bring all of it back`;
  const what = events.length > 0 ? ` with ${events.map((event) => JSON.stringify(event)).join(' or ')}` : '';
  return `${hook === 'input listener' ? "a listener for the page's input" : `${hook}()`}${what} after step ${step} changes the sim`;
}
