// What can be tried on a native program. The experiments for JavaScript replace globals that it never calls.
import type { NativeTargetName } from '../../probe/scene.ts';
import { partingStep, type Side } from '../lab.ts';
import type { Inquiry, ProvenCause } from './inquiry.ts';

export const NO_CONTRACTION = '-ffp-contract=off';

export const UNTESTED_IN_ONE_PROGRAM =
  'not tested: clocks, randomness, addresses, uninitialised memory and threads, which explain cannot pin inside a native program';

const UNTESTED_BETWEEN_BUILDS =
  'not tested: libm, fast-math, prebuilt libraries, the widths of long and size_t, and the order of containers and of arguments. ' +
  'See docs/floating-point.md';

/** Rebuilds both sides without fused multiply-add. That is the cause only if they then agree to the last step. */
export async function tryNoContraction({ lab, sides, step, ruledOut }: Inquiry): Promise<ProvenCause | undefined> {
  // WASM has no fused multiply-add for a compiler to choose.
  const suspects = sides.filter((side) => targetOf(side) !== 'wasm32');
  const deaf = suspects.filter((side) => !takesFlags(side));
  const labels = deaf.map(({ label }) => label).join(' and ');
  const untestable = `not tested: fused multiply-add on ${labels}. Put {flags} among the compiler's flags in its build`;
  ruledOut.push(UNTESTED_BETWEEN_BUILDS);
  if (deaf.length === suspects.length) return void (deaf.length > 0 && ruledOut.unshift(untestable));

  lab.announce(`rebuilding with ${NO_CONTRACTION}`);
  const parting = await lab.withPrepared(sides, { flags: [NO_CONTRACTION] }, async (rebuilt, pair) => (
    partingStep(...await rebuilt.runBoth(pair, {}))
  ));
  if (parting !== undefined) {
    const moved = parting > step ? `not before step ${parting}. Keep the flag, and explain again` : `at step ${parting}`;
    return void ruledOut.unshift(
      deaf.length > 0 ? untestable : `fused multiply-add alone, in the code that {flags} reaches: with ${NO_CONTRACTION} they still differ, ${moved}`,
    );
  }
  ruledOut.pop();
  const [a, b] = sides;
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
