import { dirname } from 'node:path';
import type { BuildOptions } from 'esbuild';
import type { VariationName } from '../probe/scene.ts';
import { NO_CONTRACTION } from './causes/native.ts';
import { replacePower } from './causes/power.ts';
import type { Cause, Cure, Pair } from './explanation.ts';
import { partingStep, type Lab, type Side } from './lab.ts';

const IMPORT = "`import 'samesim/portable-math'` first";
const POWER_AS_MATH = "(base, exponent) => (typeof base === 'bigint' ? base ** exponent : Math.pow(base, exponent))";

const OFF_CLOCK = 'Keep what is only drawn or heard apart from the sim, with its own rng, and create and destroy entities only in step().';

const ADVICE: Partial<Record<Cause['kind'] | VariationName, string>> = {
  random: 'Draw from a seeded generator that is part of the sim state.',
  clock: 'Count steps or work done in place of time.',
  locale: 'Compare text with < and >, and use the UTC methods of Date.',
  sort: 'Return a negative number, zero or a positive number from the comparator, and break ties by id.',
  order: 'Create and destroy entities only in step(), decorative ones too, and do not report them in the order of a hash or an address.',
  render: OFF_CLOCK,
  'half-rate': OFF_CLOCK,
  capture: OFF_CLOCK,
  sound: OFF_CLOCK,
  noise: 'Let the sim take input only through step(), and pin its settings in params.',
  jobs: 'Await each job inside step(), and apply the results in the order requested.',
  restore: 'Save everything that step() reads, caches and cursors too, and rebuild collections in the same order.',
  rerun: 'Move module-level state, such as id counters and pools, into create().',
};

/** Tries the cure for a difference in maths. For other causes it can only advise. */
export async function findCure(lab: Lab, sides: Pair<Side>, cause: Cause): Promise<Cure | undefined> {
  if (cause.kind === 'fma') return { outcome: 'works', summary: `add ${NO_CONTRACTION} to every target's build, and to the game's own` };
  if (cause.kind !== 'math') return ADVICE[cause.kind] === undefined ? undefined : { outcome: 'not tried', summary: ADVICE[cause.kind]! };
  lab.announce('trying portable maths');
  const { path, definition } = sides[0].scene;
  const partingWith = (adjust: (options: BuildOptions) => BuildOptions): Promise<number | undefined> => (
    lab.withBuild(sides, (options) => adjust(importPortableMath(path, options)), async (cured, curedSides) => partingStep(...await cured.runBoth(curedSides, {})))
  );
  const agree = `both ${sides[0].platform === sides[1].platform ? 'runs' : 'platforms'} agree to step ${definition!.steps.at(-1)}`;
  const step = await partingWith((options) => options);
  if (step === undefined) return { outcome: 'works', summary: `with ${IMPORT}, ${agree}` };
  const isPowerTheRest = await partingWith(replacePower(POWER_AS_MATH)) === undefined;
  const rest = isPowerTheRest ? `It cannot reach \`**\`: with Math.pow in place of each \`**\` as well, ${agree}` : 'Add it, and explain again for the next cause';
  return { outcome: 'not enough', summary: `with ${IMPORT}, they still differ at step ${step}. ${rest}` };
}

function importPortableMath(scenePath: string, options: BuildOptions): BuildOptions {
  const contents = `import 'samesim/portable-math';\nexport { default } from ${JSON.stringify(scenePath)};`;
  return { ...options, entryPoints: undefined, stdin: { contents, resolveDir: dirname(scenePath) } };
}
