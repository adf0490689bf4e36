// What can be tried on a native program. The experiments for JavaScript replace globals that it never calls.
import { builtProgram } from '../../native/platforms.ts';
import type { NativeTargetName } from '../../probe/scene.ts';
import { listSome } from '../../report/words.ts';
import { partingStep, type Lab, type Side } from '../lab.ts';
import { findFusedInstructions } from './fused-instructions.ts';
import type { Inquiry, ProvenCause } from './inquiry.ts';

export const NO_CONTRACTION = '-ffp-contract=off';

export const UNTESTED_IN_ONE_PROGRAM =
  'clocks, randomness, addresses, uninitialised memory and threads, which explain cannot pin inside a native program';

const UNTESTED_BETWEEN_BUILDS =
  'libm, fast-math, prebuilt libraries, the widths of long and size_t, and the order of containers and of arguments. See docs/floating-point.md';

/** Rebuilds both sides without fused multiply-add. That is the cause only if they then agree to the last step. */
export async function tryNoContraction({ lab, sides, step, ruledOut, notTested }: Inquiry): Promise<ProvenCause | undefined> {
  // WASM has no fused multiply-add for a compiler to choose.
  const suspects = sides.filter((side) => targetOf(side) !== 'wasm32');
  if (suspects.length > 0 && !suspects.some(takesFlags)) {
    notTested.push(`fused multiply-add on ${suspects.map(({ label }) => label).join(' and ')}. Put {flags} among the compiler's flags in its build`);
  } else if (suspects.length > 0) {
    lab.announce(`rebuilding with ${NO_CONTRACTION}`);
    const { parting, doubts } = await lab.withPrepared(sides, { flags: [NO_CONTRACTION] }, async (rebuilt, pair) => ({
      parting: partingStep(...await rebuilt.runBoth(pair, {})),
      doubts: (await Promise.all(pair.map((side) => findDoubts(rebuilt, side)))).flat(),
    }));
    if (parting === undefined) return describeCause(sides);
    const moved = parting > step ? `not before step ${parting}. Keep the flag, and explain again` : `at step ${parting}`;
    if (doubts.length > 0) notTested.push(...doubts);
    else ruledOut.push(`fused multiply-add alone: the programs have none with ${NO_CONTRACTION}, and still differ, ${moved}`);
  }
  notTested.push(UNTESTED_BETWEEN_BUILDS);
  return undefined;
}

/** Why the flag may not have reached all of a rebuilt program, as when a build hands it to C++ and not to C. */
async function findDoubts({ workspace }: Lab, side: Side): Promise<string[]> {
  const target = targetOf(side);
  if (target === 'wasm32') return [];
  const found = await findFusedInstructions(builtProgram(side.scene.bundle, target).file, workspace.signal);
  const start = `fused multiply-add on ${side.label}`;
  if (!found) return [`${start}: no objdump here reads its program. On Debian: sudo apt-get install binutils binutils-aarch64-linux-gnu`];
  if (found.functions.length > 0) {
    return [`${start}: ${NO_CONTRACTION} did not reach ${listSome(found.functions)}. Put {flags} among the flags of every compiler, for C and C++`];
  }
  return found.libraries.length > 0 ? [`${start}, inside ${listSome(found.libraries)}`] : [];
}

function describeCause([a, b]: Inquiry['sides']): ProvenCause {
  return {
    kind: 'fma',
    name: NO_CONTRACTION,
    summary: 'the compiler fuses a multiply and an add, which then round once in place of twice',
    evidence: `Rebuilt with ${NO_CONTRACTION} and no other change, ${a.label} and ${b.label} agree to step ${a.scene.definition!.steps.at(-1)}.`,
  };
}

function targetOf({ scene, platform }: Side): NativeTargetName {
  return scene.bundle.native!.targets[platform]!;
}

function takesFlags(side: Side): boolean {
  return side.scene.definition!.native!.targets[targetOf(side)]!.build.flat().some((word) => word.includes('{flags}'));
}
