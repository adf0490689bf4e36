import { PlatformError } from '../../contract/errors.ts';
import { withoutLabel } from '../../contract/platform.ts';
import { projectPath } from '../../project/project.ts';
import { realLocation } from '../../system/links.ts';
import { bisect } from '../bisect.ts';
import { firstDifference } from '../compare-results.ts';
import type { Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import {
  commandsOf,
  describeObstacle,
  isBetweenBuilds,
  NO_CONTRACTION,
  programOf,
} from '../native/builds.ts';
import { findDifferingFunction, type Mix } from '../native/objects/find-function.ts';
import { Linker } from '../native/objects/linker.ts';
import type { Experiment, ExperimentResult, Inquiry } from './experiment.ts';
import { describeFma } from './fma.ts';
import { findFusedInstructions } from '../native/fused-instructions.ts';

const FAST_MATH_SWITCH = /^-(Ofast|f(no-)?(fast-math|unsafe-math-optimizations))$/;

/**
 * Between two builds for one platform: links the first with more and more of the second's object
 * files, to find the first that changes its result.
 */
export const compilerExperiment: Experiment = {
  appliesTo(inquiry) {
    const [a, b] = inquiry.sides;
    return (
      isBetweenBuilds(inquiry) &&
      withoutLabel(a.platform) === withoutLabel(b.platform) &&
      inquiry.sides.every(programOf)
    );
  },
  run: (inquiry) =>
    findSource(inquiry).catch((error: unknown) => ({
      notTested: [`the compiler, file by file: ${describeObstacle(error)}`],
    })),
};

async function findSource(inquiry: Inquiry): Promise<ExperimentResult> {
  const { lab, sides, step } = inquiry;
  const [a, b] = sides;
  const unbuilt = sides.find((side) => commandsOf(side).length === 0);
  if (unbuilt) throw new PlatformError(`${unbuilt.label} has no build`);
  lab.announce("mixing the two builds' object files");
  // In turn, since two builds may put their object files in one place.
  const linker = await Linker.create(lab, a);
  const objects = await linker.compile();
  const otherLinker = await Linker.create(lab, b);
  const others = await otherLinker.compile();
  const linkers: Pair<Linker> = [linker, otherLinker];

  const taps = { stopAtStep: step };
  const results = await lab.runBoth(sides, taps);
  const agreesWith = async (side: 0 | 1, mixed: Side): Promise<boolean> =>
    firstDifference(results[side], await lab.run(mixed, taps)) === undefined;
  const sources = [...objects.keys()].filter((source) => others.has(source));
  const take = (taken: string[]): Promise<Side> =>
    linker.link(new Map([...objects, ...[...others].filter(([source]) => taken.includes(source))]));
  if (!(await agreesWith(0, await take([]))))
    throw new PlatformError(
      `linked again from its own object files, ${a.label} gives another result`,
    );
  if (!(await agreesWith(1, await take(sources))))
    throw new PlatformError(
      `with the object files of ${b.label}, ${a.label} still differs from it`,
      'Look at their libraries, shared ones too, and at the flags of their links: -ffast-math there flushes subnormals to zero',
    );
  const count = await bisect(
    sources.length,
    async (first) => !(await agreesWith(0, await take(sources.slice(0, first)))),
  );
  const source = sources[count - 1] ?? '';
  if (count > 1 && (await agreesWith(0, await take([source]))))
    throw new PlatformError('no one file makes the difference by itself');

  const fused = await blameContraction(inquiry, linkers, [
    objects.get(source) ?? '',
    others.get(source) ?? '',
  ]);
  return fused ?? describeSource(sides, { lab, linkers, objects, source, agreesWith });
}

/** The build may have no {flags}, but its commands are known by now. */
async function blameContraction(
  { lab, sides, step }: Inquiry,
  [linker, otherLinker]: Pair<Linker>,
  objects: Pair<string>,
): Promise<ExperimentResult | undefined> {
  const found = await Promise.all(
    objects.map((file) => findFusedInstructions(file, lab.session.signal)),
  );
  if (found.every((fused) => fused?.functions.length === 0)) return undefined;
  const rebuilt: Pair<Side> = [
    await linker.link(await linker.compile([NO_CONTRACTION])),
    await otherLinker.link(await otherLinker.compile([NO_CONTRACTION])),
  ];
  const laterStep = firstDifference(...(await lab.runBoth(rebuilt, {})));
  if (laterStep === undefined) return { cause: describeFma(sides) };
  if (laterStep <= step) return undefined;
  return {
    notTested: [
      `the compiler: ${NO_CONTRACTION} puts the difference off to step ${laterStep}. Add the flag, and explain again`,
    ],
  };
}

async function describeSource([a, b]: Pair<Side>, mix: Mix): Promise<ExperimentResult> {
  const root = realLocation(mix.lab.session.project.root);
  const file = projectPath({ root }, realLocation(mix.source));
  const found = await findDifferingFunction(mix);
  const site =
    found?.start && `${projectPath({ root }, realLocation(found.start.path))}:${found.start.line}`;
  const what = found ? `${found.name}, at ${site ?? file},` : file;
  const proof = `With ${file} as ${b.label} compiles it and no other change, ${a.label} gives another result.`;
  const within = found
    ? ` It does so with only ${found.name} from there, and the static and inlined functions that it calls.`
    : '';
  const summary = `${what} is compiled to code that gives another result`;
  const evidence = proof + within + describeFastMath([a, b], mix);
  return { cause: { kind: 'compiler', name: file, site, summary, evidence } };
}

/** A library's own build files may add such a flag, which the scene then does not show. */
function describeFastMath(sides: Pair<Side>, { linkers, source }: Mix): string {
  return sides
    .flatMap(({ label }, side) => {
      const flag = linkers[side]?.flagsOf(source).findLast((word) => FAST_MATH_SWITCH.test(word));
      const isOn = flag !== undefined && !flag.startsWith('-fno-');
      return isOn ? [` ${label} compiles that file with ${flag}.`] : [];
    })
    .join('');
}
