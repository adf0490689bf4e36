// What a program takes from its machine, each with the settings that it is tried under.
import { THREAD_ORDERS, type Conditions, type PreloadedCondition } from '../../../contract/run.ts';
import type { VariationName } from '../../../contract/scene.ts';
import { MANY_CORES } from '../../../session/variations/cores.ts';
import { FILLS } from '../../../session/variations/heap.ts';
import { plural } from '../../../system/words.ts';
import type { Cause } from '../../explanation.ts';
import { PINS } from './pins.ts';

/** The findings that an experiment is for: two verdicts, and the variations of a fragile scene. */
export type FindingKind = 'flaky' | 'diverged' | VariationName;

export interface Setting {
  label: string;
  conditions: Conditions;
}

export interface Suspect {
  kind: Cause['kind'];
  /** As `ruledOut` and `notTested` name it. */
  name: string;
  summary: string;
  findings: FindingKind[];
  library: PreloadedCondition;
  /** Each of the others is compared with the first. */
  settings: Setting[];
  /** The settings are opposites, so a dependence cannot hide from all of them. */
  isExhaustive?: true;
}

/** A fault that one value in seven brings out escapes this many about once in forty hunts. */
const SEEDS = 24;

const TICKS_MS = [0.137, 10, 1000];

export const freshMemory: Suspect = {
  kind: 'uninitialised',
  name: 'uninitialised heap memory',
  summary: 'the sim reads heap memory that nothing has written',
  findings: ['flaky', 'diverged', 'heap'],
  library: 'heap',
  settings: [PINS.heap.fill, ...FILLS].map((fill) => ({
    label: `fresh memory filled with 0x${fill.toString(16).padStart(2, '0')}`,
    conditions: { heap: { ...PINS.heap, fill } },
  })),
  isExhaustive: true,
};

export const heapOrder: Suspect = {
  kind: 'address',
  name: 'the order of heap addresses',
  summary: 'the result depends on where memory is allocated',
  findings: ['flaky', 'diverged', 'heap'],
  library: 'heap',
  settings: (['rising', 'falling'] as const).map((order) => ({
    label: `${order} addresses`,
    conditions: { heap: { ...PINS.heap, order } },
  })),
  isExhaustive: true,
};

export const randomness: Suspect = {
  kind: 'random',
  name: "the system's randomness",
  summary: "the sim draws from the system's randomness",
  findings: ['flaky'],
  library: 'random',
  settings: Array.from({ length: SEEDS }, (_, random) => ({
    label: `randomness from seed ${random}`,
    conditions: { random },
  })),
};

export const clocks: Suspect = {
  kind: 'clock',
  name: "the C library's clocks",
  summary: 'the result depends on a clock',
  findings: ['flaky', 'clock'],
  library: 'clock',
  settings: Array.from({ length: SEEDS }, (_, index) => {
    // An odd stride, so that the seconds and the weekday change too.
    const startMs = Date.UTC(2071, 0) + index * 3_456_789_123;
    const tickMs = TICKS_MS[index % TICKS_MS.length] ?? PINS.clock.tickMs;
    const clock = index === 0 ? PINS.clock : { startMs, rate: 0, tickMs };
    const date = new Date(clock.startMs).toISOString().slice(0, 10);
    return { label: `a clock from ${date}, ${clock.tickMs} ms a reading`, conditions: { clock } };
  }),
};

export const coreCount: Suspect = {
  kind: 'threads',
  name: 'the number of cores',
  summary: 'the work is split by the number of cores',
  findings: ['diverged', 'cores'],
  library: 'cores',
  settings: [1, MANY_CORES, 2].map((cores) => ({
    label: plural(cores, 'core'),
    conditions: { cores },
  })),
};

export const threadOrder: Suspect = {
  kind: 'threads',
  name: 'threads',
  summary: 'the result depends on the order in which threads run',
  findings: ['flaky', 'cores'],
  library: 'threads',
  settings: THREAD_ORDERS.map((threads) => ({
    label: `threads in turn (${threads})`,
    conditions: { threads },
  })),
};
