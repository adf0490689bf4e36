import type { SceneDefinition } from '../contract/definition.ts';
import type { RunResult } from '../contract/run.ts';
import type { Readings, Sim } from '../contract/scene.ts';
import type { Stamp } from '../contract/stamp.ts';
import type { StateDump, Taps } from '../contract/taps.ts';
import { Digest } from './digest.ts';
import { StateCollector } from './dump.ts';
import { toBase64, toHex64 } from './encoding.ts';
import { RuleError } from './errors.ts';
import { checkHasEnded } from './hooks.ts';
import type { Kernel, TrailHasher } from './kernel.ts';
import { LAYOUT_RULES, SLOTS } from './layouts.ts';
import { ReadingsWriter } from './readings.ts';
import { RecordWriter, type EntityCounts, type RecordConsumer } from './records.ts';

const NO_READINGS: Readings = {};

interface Observation {
  counts: EntityCounts;
  readings: Readings;
  /** What follows the records in the trail. */
  tail: Uint8Array;
  settling: Promise<void> | undefined;
}

/** One run's stamps and trail. It takes each step once, in order, from 0. */
export class Fingerprint {
  private readonly definition: SceneDefinition;
  private readonly taps: Taps;
  private readonly kernel: Kernel;
  private readonly records: RecordWriter;
  private readonly readings: ReadingsWriter;
  private readonly trail: TrailHasher;
  private readonly stepTrails: BigUint64Array;
  private readonly stamps: Stamp[] = [];
  private readonly states: StateDump[] = [];
  /** State hashes of steps that were run ahead, to compare when they are run again. */
  private readonly previews = new Map<number, bigint>();
  private restoreMismatchStep: number | undefined;
  private firstState: bigint | undefined;
  private hasChanged = false;
  private hadEntity = false;
  private stepCount = 0;

  constructor(definition: SceneDefinition, kernel: Kernel, taps: Taps = {}) {
    this.definition = definition;
    this.taps = taps;
    this.kernel = kernel;
    this.records = new RecordWriter(definition.layout, kernel);
    this.readings = new ReadingsWriter(definition.steps.length);
    this.trail = kernel.createXxh64();
    this.stepTrails = new BigUint64Array(definition.steps.at(-1)! + 1);
  }

  /** Gives a promise only if `transforms()` did. Await it before the next step. */
  take(sim: Sim): Promise<void> | undefined {
    const step = this.stepCount;
    const { layout, steps } = this.definition;
    const digest = steps[this.stamps.length] === step ? new Digest(layout, this.kernel) : undefined;
    const state =
      !this.hasChanged || this.previews.has(step) ? this.kernel.createXxh64() : undefined;
    const collector = this.taps.dumpSteps?.includes(step)
      ? new StateCollector(
          SLOTS * LAYOUT_RULES[layout].ArrayType.BYTES_PER_ELEMENT,
          this.taps.dumpEntityLimit,
        )
      : undefined;
    const { counts, readings, tail, settling } = this.observe(sim, {
      entity: collector?.entity,
      skipped: collector?.skipped,
      chunk: (bytes) => {
        this.trail.update(bytes);
        state?.update(bytes);
        digest?.update(bytes);
        collector?.chunk(bytes);
      },
    });
    const trail = (this.stepTrails[step] = this.trail.update(tail).digest());
    this.records.ids.endStep(step);
    this.stepCount++;
    this.hadEntity ||= counts.entities > 0;
    if (state) this.compareState(step, state.update(tail).digest());
    if (collector) this.states.push(collector.finish(step, this.readings.stored(readings)));
    if (digest) {
      this.stamps.push({
        step,
        digest: digest.finish(counts.entities),
        ...counts,
        trail: toHex64(trail),
        readings: this.readings.stored(readings),
      });
    }
    return settling;
  }

  /** Notes the state of a step that will be run again, without entering it in the trail. */
  preview(sim: Sim, step: number): Promise<void> | undefined {
    const state = this.kernel.createXxh64();
    const { tail, settling } = this.observe(sim, { chunk: (bytes) => state.update(bytes) });
    this.previews.set(step, state.update(tail).digest());
    return settling;
  }

  /** A use of `out` after the last step's `transforms()` breaks a rule too. */
  checkIsSound(): void {
    this.records.checkIsSound();
  }

  /** The rules that only a whole run can break. */
  checkProvesSomething(): void {
    if (!this.hadEntity) {
      throw new RuleError(
        'the scene adds no entity at any step, so it proves nothing. Call out.add() or out.add2d() in transforms().',
      );
    }
    if (!this.hasChanged) {
      throw new RuleError(
        'the records and readings never change, so the scene proves nothing. Check that step() advances the sim.',
      );
    }
  }

  result(): Omit<RunResult, 'features'> {
    const words = new Uint32Array(this.stepTrails.buffer);
    const lowWords = new Uint32Array(this.stepCount).map((_, step) => words[step * 2]!);
    return {
      stamps: this.stamps,
      trail: toHex64(this.trail.digest()),
      stepTrails: toBase64(new Uint8Array(lowWords.buffer)),
      idTrail: this.records.ids.result(),
      restoreMismatchStep: this.restoreMismatchStep,
      states: this.states.length > 0 ? this.states : undefined,
    };
  }

  private observe(sim: Sim, consumer: RecordConsumer): Observation {
    const { counts, returned } = this.records.write(sim, consumer);
    const readings = sim.readings ? sim.readings() : NO_READINGS;
    const tail = this.readings.encode(counts.entities, readings);
    return { counts, readings, tail, settling: checkHasEnded(returned) };
  }

  private compareState(step: number, state: bigint): void {
    this.hasChanged ||= state !== (this.firstState ??= state);
    if ((this.previews.get(step) ?? state) !== state) this.restoreMismatchStep ??= step;
    this.previews.delete(step);
  }
}
