import { adviseInstalling, BINUTILS } from '../../system/install-advice.ts';
import { listSome } from '../../system/words.ts';
import { atStep, printsStamps, upToStep } from '../between-stamps.ts';
import { firstDifference } from '../compare-results.ts';
import type { Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import { adviseOnFlags, NO_CONTRACTION, programOf, takesFlags } from '../native/builds.ts';
import type { Experiment, ProvenCause } from './experiment.ts';
import { findFusedInstructions } from '../native/fused-instructions.ts';

/**
 * Rebuilds both sides without fused multiply-add. That is the cause only if they then agree to the
 * last step.
 */
export const fmaExperiment: Experiment = {
  // WASM has no fused multiply-add for a compiler to choose.
  appliesTo: ({ verdict, sides }) => verdict === 'diverged' && sides.some(programOf),
  async run({ lab, sides, step }) {
    const suspects = sides.filter(programOf);
    if (!suspects.some(takesFlags)) {
      return {
        notTested: [
          `fused multiply-add on ${suspects.map(({ label }) => label).join(' and ')}. ${adviseOnFlags(suspects)}`,
        ],
      };
    }
    lab.announce(`rebuilding with ${NO_CONTRACTION}`);
    const rebuilt = await lab.rebuild(sides, { flags: [NO_CONTRACTION] });
    const laterStep = firstDifference(...(await lab.runBoth(rebuilt, {})));
    if (laterStep === undefined) return { cause: describeFma(sides) };

    const doubts = (
      await Promise.all(rebuilt.map((side) => findDoubts(side, lab.session.signal)))
    ).flat();
    if (doubts.length > 0) return { notTested: doubts };
    const stamp = printsStamps(sides[0]) ? 'the stamp of ' : '';
    const when =
      laterStep > step
        ? `not before ${stamp}step ${laterStep}. Keep the flag, and explain again`
        : atStep(sides[0], laterStep);
    return {
      ruledOut: [
        `fused multiply-add alone: the programs have none with ${NO_CONTRACTION}, and still differ, ${when}`,
      ],
    };
  },
};

/**
 * Why the flag may not have reached all of a rebuilt program, as when a build hands it to C++ and
 * not to C.
 */
async function findDoubts(side: Side, signal: AbortSignal): Promise<string[]> {
  const program = programOf(side);
  if (!program) return [];
  const found = await findFusedInstructions(program.file, signal);
  const start = `fused multiply-add on ${side.label}`;
  if (!found) {
    const advice = adviseInstalling({ ...BINUTILS, apt: 'binutils binutils-aarch64-linux-gnu' });
    return [`${start}: no objdump here reads its program. ${advice}`];
  }
  if (found.functions.length > 0) {
    return [
      `${start}: ${NO_CONTRACTION} did not reach ${listSome(found.functions)}. Put {flags} among the flags of every compiler, for C and C++`,
    ];
  }
  return found.libraries.length > 0 ? [`${start}, inside ${listSome(found.libraries)}`] : [];
}

export function describeFma([a, b]: Pair<Side>): ProvenCause {
  return {
    kind: 'fma',
    name: NO_CONTRACTION,
    summary: 'the compiler fuses a multiply and an add, which then round once in place of twice',
    evidence: `Rebuilt with ${NO_CONTRACTION} and no other change, ${a.label} and ${b.label} agree ${upToStep(a)}.`,
  };
}
