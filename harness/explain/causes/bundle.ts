import { isSameResult } from '../lab.ts';
import type { Inquiry, ProvenCause } from './inquiry.ts';

/** A package may give Node other files than it gives a browser. This runs the browser's on Node. */
export async function tryOtherBundle({ lab, sides: [a, b], step, ruledOut }: Inquiry): Promise<ProvenCause | undefined> {
  const { bundle } = a.scene;
  if (bundle.nodeEntry === bundle.browserEntry) return undefined;
  lab.announce("trying the browser's bundle on Node");
  const swapped = { ...a, scene: { ...a.scene, bundle: { ...bundle, nodeEntry: bundle.browserEntry } } };
  const [ours, theirs] = await lab.runBoth([swapped, b], { stopAtStep: step });
  if (!isSameResult(ours, theirs)) return void ruledOut.push('the files that only Node resolves: the difference stays without them');
  return {
    kind: 'bundle',
    summary: 'a package gives Node other files than it gives a browser',
    evidence: `With the browser's bundle, ${a.label} agrees with ${b.label}. Look at the "exports", "main" and "browser" keys of the scene's dependencies.`,
  };
}
