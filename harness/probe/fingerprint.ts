import { lastStepOf, type SceneDefinition } from '../contract/definition.ts';
import type { RunResult } from '../contract/run.ts';
import type { Readings, Sim } from '../contract/scene.ts';
import type { Stamp } from '../contract/stamp.ts';
import type { StateDump, Taps } from '../contract/taps.ts';
import { Digest } from './digest.ts';
import { StateCollector } from './state-collector.ts';
import { toBase64, toHex64 } from './encoding.ts';
import { RuleError } from './errors.ts';
import { checkHasEnded, doubtState, hasState } from './hooks.ts';
import type { Kernel, TrailHasher } from './kernel.ts';
import { LAYOUT_RULES, SLOTS } from './layouts.ts';
import { ReadingsWriter } from './readings.ts';
import { RecordWriter, type EntityCounts, type RecordConsumer } from './records.ts';
import { StateHasher, type StateOptions } from './state-hook.ts';

const NO_READINGS: Readings = {};

interface Observation {
  counts: EntityCounts;
  readings: Readings;
  /** What follows the records in the trail. */
  tail: Uint8Array;
  stateDigest: bigint | undefined;
  settling: Promise<void> | undefined;
}

/** One run's stamps and trail. It takes each step once, in order, from 0. */
export class Fingerprint {
  private readonly definition: SceneDefinition;
  private readonly taps: Taps;
  private readonly kernel: Kernel;
  private readonly records: RecordWriter;
  private readonly readings: ReadingsWriter;
  private readonly state: StateHasher;
  private readonly trail: TrailHasher;
  private readonly stepTrails: BigUint64Array;
  private readonly stateDigests: BigUint64Array | undefined;
  private readonly stamps: Stamp[] = [];
  private readonly states: StateDump[] = [];
  /** Hashes of steps that were run ahead, to compare when they are run again. */
  private readonly previews = new Map<number, bigint>();
  private restoreMismatchStep: number | undefined;
  private firstHash: bigint | undefined;
  /** As at step 0, since a game may keep anything in a property named `state`. */
  private hasState = false;
  private stateDoubt: string | undefined;
  private hasChanged = false;
  private lacksEntities = false;
  private stepCount = 0;
  private tail = new Uint8Array();
  private tailView = new DataView(this.tail.buffer);

  constructor(definition: SceneDefinition, kernel: Kernel, taps: Taps = {}) {
    this.definition = definition;
    this.taps = taps;
    this.kernel = kernel;
    this.records = new RecordWriter(definition.layout, kernel);
    this.readings = new ReadingsWriter(definition.steps.length);
    this.state = new StateHasher(kernel, definition.ignore);
    this.trail = kernel.createXxh64();
    this.stepTrails = new BigUint64Array(lastStepOf(definition) + 1);
    this.stateDigests = taps.recordStateDigests && new BigUint64Array(this.stepTrails.length);
  }

  /** Gives a promise only if `transforms()` did. Await it before the next step. */
  take(sim: Sim): Promise<void> | undefined {
    const step = this.stepCount;
    if (step === 0) this.noteHooks(sim);
    const { layout, steps } = this.definition;
    const digest = steps[this.stamps.length] === step ? new Digest(layout, this.kernel) : undefined;
    const stepHash =
      !this.hasChanged || this.previews.has(step) ? this.kernel.createXxh64() : undefined;
    const collector = this.taps.dumpSteps?.includes(step)
      ? new StateCollector(
          SLOTS * LAYOUT_RULES[layout].ArrayType.BYTES_PER_ELEMENT,
          this.taps.dumpEntityLimit,
        )
      : undefined;
    const consumer: RecordConsumer = {
      entity: collector?.entity,
      skipped: collector?.skipped,
      chunk: (bytes) => {
        if (bytes.length > 0) this.trail.update(bytes);
        stepHash?.update(bytes);
        digest?.update(bytes);
        collector?.chunk(bytes);
      },
    };
    const { counts, readings, tail, stateDigest, settling } = this.observe(sim, consumer, {
      findsHiddenFields: step === 0 || digest !== undefined,
      copyTo: step === this.taps.dumpStateStep ? collector?.stateChunk : undefined,
    });
    const trail = (this.stepTrails[step] = this.trail.update(tail).digest());
    if (this.stateDigests) this.stateDigests[step] = stateDigest ?? 0n;
    this.records.ids.endStep(step);
    this.stepCount++;
    this.lacksEntities &&= counts.entities === 0;
    if (stepHash) this.compareStep(step, stepHash.update(tail).digest());
    const state = stateDigest === undefined ? undefined : toHex64(stateDigest);
    if (collector) this.states.push(collector.finish(step, this.readings.stored(readings), state));
    if (digest) {
      this.stamps.push({
        step,
        digest: digest.finish(counts.entities),
        ...counts,
        ...(state && { state }),
        trail: toHex64(trail),
        readings: this.readings.stored(readings),
      });
    }
    return settling;
  }

  /** Notes the state of a step that will be run again, without entering it in the trail. */
  preview(sim: Sim, step: number): Promise<void> | undefined {
    const stepHash = this.kernel.createXxh64();
    const { tail, settling } = this.observe(sim, { chunk: (bytes) => stepHash.update(bytes) });
    this.previews.set(step, stepHash.update(tail).digest());
    return settling;
  }

  /** A use of `out` after the last step's `transforms()` breaks a rule too. */
  checkIsSound(): void {
    this.records.checkIsSound();
  }

  /** The rules that only a whole run can break. */
  checkProvesSomething(): void {
    if (this.lacksEntities) {
      throw new RuleError(
        'the scene adds no entity at any step, so transforms() proves nothing. Call out.add() or out.add2d() in it, or remove it.',
      );
    }
    if (!this.hasChanged) {
      throw new RuleError(
        `the ${this.hasState ? 'state, ' : ''}records and readings never change, so the scene proves nothing. Check that step() advances the sim.`,
      );
    }
  }

  result(): Omit<RunResult, 'features'> {
    const words = new Uint32Array(this.stepTrails.buffer);
    const lowWords = new Uint32Array(this.stepCount).map((_, step) => words[step * 2] ?? 0);
    const notices = [...(this.stateDoubt ? [this.stateDoubt] : []), ...this.state.notices()];
    return {
      stamps: this.stamps,
      trail: toHex64(this.trail.digest()),
      stepTrails: toBase64(new Uint8Array(lowWords.buffer)),
      idTrail: this.records.ids.result(),
      restoreMismatchStep: this.restoreMismatchStep,
      states: this.states.length > 0 ? this.states : undefined,
      stateDigests: this.stateDigests && toBase64(new Uint8Array(this.stateDigests.buffer)),
      notices: notices.length > 0 ? notices : undefined,
    };
  }

  private noteHooks(sim: Sim): void {
    this.hasState = hasState(sim);
    this.stateDoubt = this.hasState ? undefined : doubtState(sim);
    this.lacksEntities = sim.transforms !== undefined;
  }

  private observe(sim: Sim, consumer: RecordConsumer, options?: StateOptions): Observation {
    const { counts, returned } = this.records.write(sim, consumer);
    const readings = sim.readings ? sim.readings() : NO_READINGS;
    const encoded = this.readings.encode(counts.entities, readings);
    const stateDigest = this.hasState ? this.state.digest(sim, options) : undefined;
    const tail = stateDigest === undefined ? encoded : this.withDigest(encoded, stateDigest);
    return { counts, readings, tail, stateDigest, settling: checkHasEnded(returned) };
  }

  private compareStep(step: number, hash: bigint): void {
    this.hasChanged ||= hash !== (this.firstHash ??= hash);
    if ((this.previews.get(step) ?? hash) !== hash) this.restoreMismatchStep ??= step;
    this.previews.delete(step);
  }

  /** The bytes are overwritten by the next call: a new buffer costs more than a small step. */
  private withDigest(bytes: Uint8Array, digest: bigint): Uint8Array {
    if (this.tail.length !== bytes.length + 8) {
      this.tail = new Uint8Array(bytes.length + 8);
      this.tailView = new DataView(this.tail.buffer);
    }
    this.tail.set(bytes);
    this.tailView.setBigUint64(bytes.length, digest, true);
    return this.tail;
  }
}
