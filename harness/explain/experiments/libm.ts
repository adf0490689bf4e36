import { PlatformError } from '../../contract/errors.ts';
import type { RunResult } from '../../contract/run.ts';
import { atStep, upToStep } from '../between-stamps.ts';
import { firstDifference } from '../compare-results.ts';
import type { Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import {
  compilerFor,
  describeObstacle,
  isBetweenBuilds,
  NO_CONTRACTION,
} from '../native/builds.ts';
import { firstDifferenceWithPortableLibm, PORTABLE_FLAGS } from '../native/libm/cure.ts';
import { describeLibmCall } from '../native/libm/describe-call.ts';
import { Interposer, type Settings } from '../native/libm/interpose.ts';
import {
  describeEarlierCalls,
  type Experiment,
  type ExperimentResult,
  type Inquiry,
} from './experiment.ts';

const SUSPECT = "libm's float and double functions";
const SUMMARY = 'each side has its own libm, and their results differ in the last bits';

/**
 * Answers one side's calls of libm with the other's results. If the sides then agree, it narrows
 * down to the first call that matters. Failing that, it compiles one libm into both.
 */
export const libmExperiment: Experiment = {
  appliesTo: isBetweenBuilds,
  async run(inquiry) {
    const answered = await answerCalls(inquiry).catch(notTested);
    if (!answered.notTested) return answered;
    return rebuildBoth(inquiry).catch((error: unknown) => ({
      notTested: [...(answered.notTested ?? []), ...notTested(error, ', by a rebuild').notTested],
    }));
  },
};

function notTested(error: unknown, how = ''): ExperimentResult & { notTested: string[] } {
  return { notTested: [`libm${how}: ${describeObstacle(error)}`] };
}

async function answerCalls(inquiry: Inquiry): Promise<ExperimentResult> {
  const { lab, sides, step } = inquiry;
  const [side, other]: Pair<Side> = compilerFor(sides[0]) ? sides : [sides[1], sides[0]];
  if (!compilerFor(side))
    return { notTested: ["libm's calls, since neither side is a Linux program"] };
  lab.announce('trying libm');
  const interposer = await Interposer.create(lab, side, step);
  const own = await interposer.run({});
  if (own.calls === 0)
    return { ruledOut: [`${SUSPECT}, from the system of ${side.label}: not called`] };
  const { theirs, settings, isRecorded } = await findAnswers(inquiry, interposer, other);
  const differs = (a: RunResult, b: RunResult): boolean => firstDifference(a, b) !== undefined;
  if (!differs(own.result, theirs))
    return { notTested: ["libm's calls, since watching them hides the difference"] };

  const answered = await interposer.run(settings);
  if (differs(answered.result, theirs)) {
    if (!isRecorded)
      return {
        notTested: [
          `libm on ${other.label}, which may not be the musl that was tried on ${side.label}`,
        ],
      };
    const finding =
      answered.changed === 0
        ? `${SUSPECT}: the same results on both sides`
        : `${SUSPECT} alone: some results differ, and the difference stays without them`;
    return { ruledOut: [finding] };
  }

  const count = await interposer.countUpToEffect(settings);
  const source = isRecorded ? `the results of ${other.label}` : "the results of musl's libm";
  const proof = `Given ${source}, ${side.label} agrees with ${other.label} ${upToStep(side, step)}.`;
  const found = await describeLibmCall(
    inquiry,
    interposer,
    { ...settings, LIMIT: String(count) },
    isRecorded ? `on ${other.label}` : 'in musl',
  );
  if (!found) {
    const evidence = `${proof} Its calls come in another order in each run, so none is named.`;
    return { cause: { kind: 'libm', summary: SUMMARY, evidence } };
  }
  return {
    ...found,
    cause: {
      ...found.cause,
      evidence: `${found.cause.evidence} ${proof}${describeEarlierCalls(count)}`,
    },
  };
}

/** A program's results are recorded. Both WASM toolchains link musl's libm, so that stands for the rest. */
async function findAnswers(
  { lab, step }: Inquiry,
  interposer: Interposer,
  other: Side,
): Promise<{ theirs: RunResult; settings: Settings; isRecorded: boolean }> {
  if (!compilerFor(other)) {
    const settings = { LIBRARY: await interposer.buildMusl() };
    return { theirs: await lab.run(other, { stopAtStep: step }), settings, isRecorded: false };
  }
  const file = interposer.newFile();
  const recorder = await Interposer.create(lab, other, step);
  const { result, calls, unrecorded } = await recorder.run({ RECORD: file });
  if (calls === 0) throw new PlatformError(`${other.label} does not call the system's`);
  if (unrecorded > 0) throw new PlatformError(`${other.label} makes too many calls to record`);
  return { theirs: result, settings: { REPLAY: file }, isRecorded: true };
}

async function rebuildBoth({ lab, sides, step }: Inquiry): Promise<ExperimentResult> {
  const laterStep = await firstDifferenceWithPortableLibm(lab, sides);
  // Nothing shows that the flags reached every file, so this rules nothing out.
  if (laterStep !== undefined && laterStep <= step)
    return {
      notTested: [
        `libm in code that {flags} does not reach: with ${PORTABLE_FLAGS} they still differ ${atStep(sides[0], laterStep)}`,
      ],
    };
  const [a, b] = sides;
  // The flags turn contraction off too, which must not be what mended it.
  const uncontracted = await lab.rebuild(sides, { flags: [NO_CONTRACTION] });
  if (firstDifference(...(await lab.runBoth(uncontracted, { stopAtStep: step }))) === undefined)
    return { notTested: [`libm after step ${step}`] };
  const agreedStep = laterStep === undefined ? undefined : laterStep - 1;
  const evidence = `Rebuilt with one libm, ${a.label} and ${b.label} agree ${upToStep(a, agreedStep)}. The call could not be watched.`;
  return { cause: { kind: 'libm', summary: SUMMARY, evidence } };
}
