import { lastStepOf } from '../contract/definition.ts';
import type { VariationName } from '../contract/scene.ts';
import { firstDifference } from './compare-results.ts';
import type { Cause, Cure, Pair } from './explanation.ts';
import type { Lab, Side } from './lab.ts';
import { NO_CONTRACTION } from './native/builds.ts';
import { tryLibmCure } from './native/libm/cure.ts';
import { adviseOnSnapshot } from './snapshot-advice.ts';

const IMPORT = "`import 'samesim/portable-math'` first";
const POWER_AS_MATH =
  "(base, exponent) => (typeof base === 'bigint' ? base ** exponent : Math.pow(base, exponent))";

const OFF_CLOCK =
  'Keep what is only drawn or heard apart from the sim, with its own rng, and create and destroy entities only in step().';

const OWN_VALUE =
  'Give the sim this value as a constant or a parameter, or work it out in code of your own.';

const ADVICE: Partial<Record<Cause['kind'] | VariationName, string>> = {
  random: 'Draw from a seeded generator that is part of the sim state.',
  clock: 'Count steps or work done in place of time.',
  address:
    'Sort, hash and break ties by id, never by pointer, and do not iterate over a container whose keys are pointers.',
  uninitialised:
    'Give every variable and member a value before it is read, as with `= {0}`, `{}` or calloc.',
  threads:
    'Split the work into a fixed number of parts, let each write only its own result, and join the results in a fixed order.',
  locale:
    'Compare text with < and >, and use the UTC methods of Date. In a program, parse and compare in the "C" locale, and use gmtime.',
  sort: 'Return a negative number, zero or a positive number from the comparator, and break ties by id.',
  order:
    'Create and destroy entities only in step(), decorative ones too, and do not report them in the order of a hash or an address.',
  render: OFF_CLOCK,
  'half-rate': OFF_CLOCK,
  capture: OFF_CLOCK,
  sound: OFF_CLOCK,
  noise: 'Let the sim take input only through step(), and pin its settings in params.',
  jobs: 'Await each job inside step(), and apply the results in the order requested.',
  restore:
    'Save everything that step() reads, caches and cursors too, and rebuild collections in the same order.',
  rerun: 'Move module-level state, such as id counters and pools, into create().',
  timers:
    'Count steps in place of setTimeout and setInterval, and let a timer change only what is drawn or heard.',
  cores:
    'Split the work into a fixed number of parts, whatever the number of cores, and join their results in a fixed order.',
  minify:
    'Give each class and function an id of its own, and do not read its name or its text: a minifier changes both.',
  race: 'Wait for all the results, as Promise.all does, and then apply them in the order in which they were asked for.',
  compiler:
    'Build that file with the same floating-point flags everywhere, without -ffast-math, and look in it for undefined behaviour and for calls whose order C leaves open, as in f(next(), next()).',
  alias:
    'Copy every nested object and array in save(), with structuredClone for example, so that later steps cannot change the snapshot.',
};

/** Tries the cure for a difference in maths. For other causes it can only advise. */
export async function findCure(
  lab: Lab,
  sides: Pair<Side>,
  cause: Cause,
): Promise<Cure | undefined> {
  if (cause.kind === 'fma')
    return {
      outcome: 'works',
      summary: `add ${NO_CONTRACTION} to every target's build, and to the game's own`,
    };
  if (cause.kind === 'math') return tryPortableMath(lab, sides);
  if (cause.kind === 'libm') return tryLibmCure(lab, sides);
  if (cause.kind === 'unknown' && cause.name !== undefined)
    return { outcome: 'not tried', summary: OWN_VALUE };
  const advice = (cause.kind === 'restore' && adviseOnSnapshot(cause)) || ADVICE[cause.kind];
  return advice === undefined ? undefined : { outcome: 'not tried', summary: advice };
}

async function tryPortableMath(lab: Lab, sides: Pair<Side>): Promise<Cure> {
  lab.announce('trying portable maths');
  const firstDifferenceWith = async (powerFunction?: string): Promise<number | undefined> => {
    const cured = await lab.rebuild(sides, { preload: 'samesim/portable-math', powerFunction });
    return firstDifference(...(await lab.runBoth(cured, {})));
  };
  const [a, b] = sides;
  const agree = `both ${a.platform === b.platform ? 'runs' : 'platforms'} agree to step ${lastStepOf(a.scene.definition)}`;
  const step = await firstDifferenceWith();
  if (step === undefined) return { outcome: 'works', summary: `with ${IMPORT}, ${agree}` };
  const isPowerTheRest = (await firstDifferenceWith(POWER_AS_MATH)) === undefined;
  const rest = isPowerTheRest
    ? `It cannot reach \`**\`: with Math.pow in place of each \`**\` as well, ${agree}`
    : 'Add it, and explain again for the next cause';
  return {
    outcome: 'not enough',
    summary: `with ${IMPORT}, they still differ at step ${step}. ${rest}`,
  };
}
