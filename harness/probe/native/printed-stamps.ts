import { LIMITS } from '../../contract/limits.ts';
import type { RunResult } from '../../contract/run.ts';
import { UNSEEN_STEP, type Stamp } from '../../contract/stamp.ts';
import { formatCount, quote, show } from '../../system/words.ts';
import { toBase64, toHex64 } from '../encoding.ts';
import { EarlyExit, RuleError } from '../errors.ts';
import type { Kernel, TrailHasher } from '../kernel.ts';
import type { RunTracker } from '../tracker.ts';
import { OutputGuard } from './output-guard.ts';
import type { GivenStreams, Program, ProgramRun } from './program.ts';
import { StampFinder } from './stamp-finder.ts';
import type { PrintedStamp } from './stamp-pattern.ts';

/** The fingerprint of a program that prints its own hashes, and knows nothing of samesim. */
export class PrintedStamps {
  private readonly source: string;
  /** The scene's `steps`, each of which must come. */
  private readonly dueSteps: readonly number[];
  private readonly stopAtStep: number;
  private readonly kernel: Kernel;
  private readonly tracker: RunTracker;
  private readonly trail: TrailHasher;
  private readonly stamps: Stamp[] = [];
  private readonly stampHashes: number[] = [];
  private readonly guard = new OutputGuard();
  private dueIndex = 0;
  private stream: string | undefined;

  constructor(source: string, steps: number[], { request, kernel, tracker }: ProgramRun) {
    this.source = source;
    this.dueSteps = steps;
    this.stopAtStep = request.taps?.stopAtStep ?? Infinity;
    this.kernel = kernel;
    this.tracker = tracker;
    this.trail = kernel.createXxh64();
  }

  /** Runs the program, with both of its streams searched for stamps and then printed. */
  async read(start: Program, streams: GivenStreams): Promise<this> {
    const { guard } = this;
    this.tracker.fingerprint = this;
    this.noteProgress('the program', 0);
    const [output, errors] = [this.findIn('standard output'), this.findIn('standard error')];
    const readWith = (finder: StampFinder) => (bytes: Uint8Array) =>
      guard.attempt(() => {
        streams.print(bytes);
        finder.write(bytes);
      });
    const failure = await start({
      ...streams,
      write: readWith(output),
      print: readWith(errors),
      // A main loop never exits, so it is ended once nothing more is due.
      isComplete: () => guard.hasEnded || this.dueIndex === this.dueSteps.length,
    });
    // A crash may have cut the last line short.
    if (failure === undefined) guard.attempt(() => this.finish([output, errors]));
    guard.check(failure);
    return this;
  }

  checkProvesSomething(): void {
    const [first, ...others] = this.stamps;
    if (others.length > 0 && others.every(({ digest }) => digest === first?.digest))
      throw new RuleError(
        `every stamp has the digest ${show(first?.digest)}, so the scene proves nothing. Check that the sim advances, and that native.stamps takes its hash.`,
      );
  }

  result(): Omit<RunResult, 'features'> {
    const stepTrails = new Uint32Array((this.stamps.at(-1)?.step ?? -1) + 1).fill(UNSEEN_STEP);
    this.stamps.forEach(({ step }, index) => (stepTrails[step] = this.stampHashes[index]!));
    return {
      stamps: this.stamps,
      trail: toHex64(this.trail.digest()),
      stepTrails: toBase64(new Uint8Array(stepTrails.buffer)),
      idTrail: '',
    };
  }

  private findIn(stream: string): StampFinder {
    return new StampFinder(this.source, (stamp) => {
      // Which of two pipes is read first is chance, so their stamps have no order.
      if ((this.stream ??= stream) !== stream)
        throw new EarlyExit(
          'printed stamps on both standard output and standard error. Make native.stamps match those of one.',
        );
      this.take(stamp);
    });
  }

  private take({ step, digest, entities }: PrintedStamp): void {
    this.checkIsNext(step);
    if (step > this.stopAtStep) this.guard.stop();
    if (step === this.dueSteps[this.dueIndex]) this.dueIndex++;
    const text = `${step} ${entities} ${quote(digest)}`;
    const trail = toHex64(this.trail.update(text).digest());
    const hash = Number(BigInt.asUintN(32, this.kernel.createXxh64().update(text).digest()));
    this.stamps.push({ step, digest, entities, skipped: 0, trail, readings: {} });
    this.stampHashes.push(hash === UNSEEN_STEP ? hash + 1 : hash);
    if (step === this.stopAtStep) this.guard.stop();
    this.noteProgress(`after the stamp of step ${step}, the program`, step);
  }

  private checkIsNext(step: number): void {
    const last = this.stamps.at(-1)?.step ?? -1;
    if (step <= last)
      throw new EarlyExit(
        `${step === last ? 'repeated it' : `went back to step ${step}`}. Make native.stamps match one stamp a step, in ascending order.`,
      );
    const due = this.dueSteps[this.dueIndex] ?? Infinity;
    if (step > due)
      throw new EarlyExit(
        `went on to step ${step}, with no stamp for step ${due}. List in steps only those that it prints.`,
      );
    if (this.stamps.length === LIMITS.stamps)
      throw new EarlyExit(
        `printed more than the limit of ${formatCount(LIMITS.stamps)} stamps. ` +
          String.raw`End it sooner, or match fewer, as (?<step>\\d*00) does.`,
      );
  }

  /** The program has exited with 0. */
  private finish(finders: StampFinder[]): void {
    for (const finder of finders) finder.endLine();
    if (this.stamps.length === 0)
      throw new EarlyExit(
        `exited with code 0, and no line matched /${this.source}/. Make native.stamps fit what it prints.`,
      );
    const due = this.dueSteps[this.dueIndex];
    if (due !== undefined)
      throw new EarlyExit(
        `exited with code 0, with no stamp for step ${due}. Pass it {lastStep}, or list in steps only those that it prints.`,
      );
  }

  private noteProgress(where: string, step: number): void {
    this.tracker.enter(where, step);
    // Between stamps nobody knows the step, so a failure must not name one.
    this.tracker.step = undefined;
  }
}
