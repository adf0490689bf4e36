// Step 4 of the comparison: the agreed result against the baseline.
import type { Layout } from '../contract/scene.ts';
import type { Stamp } from '../contract/stamp.ts';
import { hasTrails, type Baseline, type BaselineStamp } from '../project/baseline-format.ts';
import { formatCommand } from './commands.ts';
import type { SceneEvidence, Settings } from './evidence.ts';
import { allAgree, describeWhen, isFinished, isFinishedPlain } from './runs.ts';
import type { Divergence, Finding } from './verdict.ts';

export interface BaselineChange {
  message: string;
  /** Such as `entities 2068 -> 1690`. */
  details: string[];
  divergence?: Divergence;
}

export function judgeAgainstBaseline(scene: SceneEvidence, settings: Settings): Finding[] {
  const plain = scene.runs.filter(isFinishedPlain);
  if (scene.baseline === undefined || plain[0] === undefined || !allAgree(plain)) return [];
  const rebaseline = (reason: string): string =>
    formatCommand('rebaseline', [scene.name], { reason }, settings);
  if (scene.baseline === null) {
    const store = rebaseline('first baseline');
    // A variation may differ where the plain runs do not, and rebaseline would then refuse.
    const [message, next] = allAgree(scene.runs.filter(isFinished))
      ? ['the runs agree, and there is no baseline to compare them with', store]
      : ['there is no baseline yet', `mend the difference first, then run ${store}`];
    return [{ verdict: 'unbaselined', message, details: [], next }];
  }
  const change = compareWithBaseline(scene.baseline, scene.layout, plain[0].stamps);
  if (!change) return [];
  const explain = formatCommand('explain', [scene.name], {}, settings);
  return [
    {
      verdict: 'changed',
      ...change,
      details: [
        ...change.details,
        `if the change is deliberate: ${rebaseline('what changed and why')}`,
      ],
      next: change.divergence ? explain : rebaseline('what changed and why'),
    },
  ];
}

export function compareWithBaseline(
  baseline: Baseline,
  layout: Layout | undefined,
  stamps: readonly Stamp[],
): BaselineChange | undefined {
  if (baseline.layout !== layout)
    return {
      message: `the layout is ${layout}, and the baseline's is ${baseline.layout}`,
      details: [],
    };
  const stored = new Map(baseline.stamps.map((stamp) => [stamp.step, stamp]));
  const shared = stamps.flatMap((stamp) => {
    const twin = stored.get(stamp.step);
    return twin ? { step: stamp.step, moves: describeMoves(twin, stamp, hasTrails(baseline)) } : [];
  });
  const index = shared.findIndex(({ moves }) => moves.length > 0);
  const stamp = shared[index];
  const after = shared[index - 1]?.step;
  const divergence = stamp && { step: stamp.step, after, isBetweenStamps: baseline.printsStamps };
  const details = stamp?.moves.map((move) => `at step ${stamp.step}: ${move}`) ?? [];
  if (shared.length !== stamps.length || shared.length !== stored.size) {
    return {
      message: `the scene stamps steps ${listSteps(stamps)}, and the baseline has ${listSteps(baseline.stamps)}`,
      details,
      divergence,
    };
  }
  if (!stamp) return undefined;
  const where = describeWhen({ step: stamp.step, after, isBetweenStamps: true });
  return {
    message: `the runs agree with each other, and part from the baseline ${where}`,
    details,
    divergence,
  };
}

function describeMoves(stored: BaselineStamp, stamp: Stamp, hasTrail: boolean): string[] {
  const before = new Map(Object.entries(stored.readings));
  const after = new Map(Object.entries(stamp.readings));
  const pairs: [string, unknown, unknown][] = [
    ['digest', stored.digest, stamp.digest],
    ['entities', stored.entities, stamp.entities],
    ['state', stored.state ?? 'none', stamp.state ?? 'none'],
    ...[...new Set([...before.keys(), ...after.keys()])].map((name): [string, unknown, unknown] => [
      `reading ${name}`,
      before.get(name) ?? 'none',
      after.get(name) ?? 'none',
    ]),
  ];
  const moves = pairs
    .filter(([, was, is]) => was !== is)
    .map(([name, was, is]) => `${name} ${String(was)} -> ${String(is)}`);
  const onlyTrailMoved = moves.length === 0 && hasTrail && stored.trail !== stamp.trail;
  return onlyTrailMoved
    ? [
        `the state is the same, but an earlier step was not (trail ${stored.trail} -> ${stamp.trail})`,
      ]
    : moves;
}

function listSteps(stamps: readonly { step: number }[]): string {
  const steps = stamps.map(({ step }) => step);
  return steps.length > 12
    ? `${steps.slice(0, 3).join(', ')} ... ${steps.at(-1)} (${steps.length} in all)`
    : steps.join(', ');
}
