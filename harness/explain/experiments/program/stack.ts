import type { Pair } from '../../explanation.ts';
import { artifactOf, type Lab, type Side } from '../../lab.ts';
import { adviseOnFlags, takesFlags } from '../../native/builds.ts';
import type { Experiment, ExperimentResult, Inquiry } from '../experiment.ts';
import { pin } from './pins.ts';
import { asSteadySides, isFindingAmong, listSubjects, prove, ruleOut } from './proof.ts';
import { firstDifferenceOf, isRepeatable, runProgram, type ProgramRun } from './runs.ts';
import { findUnwrittenVariable } from './valgrind.ts';

const NAME = 'uninitialised local variables';
const FLAG = '-ftrivial-auto-var-init';
const LABELS: Pair<string> = [`${FLAG}=zero`, `${FLAG}=pattern`];

/** Clang wants this before version 16, and GCC does not know it. */
const ALLOW_ZERO = '-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang';

const UNREACHED = `${NAME}. Put {flags} among the flags of GCC 12, Clang 8 or a later one, which take ${FLAG}`;

/** Builds the program twice, with local variables that start as zeros and as a pattern. */
export const stackExperiment: Experiment = {
  // Any preloaded library leaves other bytes on the stack.
  appliesTo: (inquiry) =>
    isFindingAmong(inquiry, ['flaky', 'diverged', 'heap', 'clock', 'cores', 'locale']),
  async run(inquiry) {
    inquiry.lab.announce(`rebuilding with ${FLAG}`);
    let result: ExperimentResult = {};
    for (const [side, counterpart] of listSubjects(inquiry)) {
      result = await tryBuilds(inquiry, side, counterpart);
      if (result.cause ?? result.notTested) break;
    }
    return result;
  },
};

async function tryBuilds(
  inquiry: Inquiry,
  side: Side,
  counterpart?: Side,
): Promise<ExperimentResult> {
  const { lab } = inquiry;
  if (!takesFlags(side)) return { notTested: [`${NAME}. ${adviseOnFlags([side])}`] };
  const pinned = await pin(inquiry, side);
  const zeroed = await buildZeroed(lab, pinned);
  const patterned = zeroed && (await build(lab, pinned, [LABELS[1]]));
  if (!zeroed || !patterned || artifactOf(zeroed).hash === artifactOf(patterned).hash)
    return { notTested: [UNREACHED] };
  const pair: Pair<ProgramRun> = await Promise.all([
    runProgram(inquiry, zeroed),
    runProgram(inquiry, patterned),
  ]);
  const reached = `${NAME}, where {flags} reaches`;
  if (firstDifferenceOf(...pair) === undefined)
    return ruleOut(inquiry, `${reached}: zeros and a pattern give one result`);

  const other = counterpart && (await pin(inquiry, counterpart));
  const zeroedOther =
    other && takesFlags(other) ? ((await buildZeroed(lab, other)) ?? other) : other;
  const evidence = await prove(inquiry, pair, LABELS, zeroedOther);
  if (evidence === undefined) {
    return (await isRepeatable(inquiry, pair[0]))
      ? { notTested: [`${NAME}: they change the result, and did not account for this difference`] }
      : ruleOut(inquiry, `${reached}, alone: with zeros, runs still differ`);
  }
  // Valgrind 3.19 cannot read Clang's DWARF 5.
  const debuggable = await build(lab, side, ['-g', '-gdwarf-4']);
  const { origin, lack } = await findUnwrittenVariable(inquiry, debuggable ?? side);
  const summary = 'the sim reads a local variable that nothing has written';
  return {
    cause: {
      kind: 'uninitialised',
      name: NAME,
      summary: `${summary}${origin ? `, in the function at ${origin.site}` : ` (${lack})`}`,
      evidence,
    },
    origin,
    steady: asSteadySides(inquiry, pair, LABELS),
  };
}

async function buildZeroed(lab: Lab, side: Side): Promise<Side | undefined> {
  return (await build(lab, side, [LABELS[0]])) ?? build(lab, side, [LABELS[0], ALLOW_ZERO]);
}

/** Gives undefined if the build refuses these flags. */
async function build(lab: Lab, side: Side, flags: string[]): Promise<Side | undefined> {
  const target = side.scene.targets.get(side.platform);
  const [rebuilt] = await lab.rebuild([side, side], { flags });
  return target && rebuilt.scene.build.artifacts.has(target) ? rebuilt : undefined;
}
