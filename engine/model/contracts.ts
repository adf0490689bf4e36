import type { Behaviour, Write } from './behaviour.ts';
import type { Reader } from './reader.ts';
import type { Entry, Slot } from './stage.ts';

interface Contract {
  /** Slots run in this order. */
  readonly rank: number;
  readonly rule: string;
  readonly needs?: Write;
  readonly writes: readonly Write[];
  readonly neverReads: readonly Reader['source'][];
  readonly emits: 'any' | 'messages' | 'none';
}

const CONTRACTS: Record<Slot, Contract> = {
  startup: {
    rank: 0,
    rule: 'startup returns spawns',
    needs: 'spawn',
    writes: ['spawn', 'rng'],
    neverReads: ['signals', 'input'],
    emits: 'none',
  },
  update: {
    rank: 1,
    rule: 'an update writes state or commands, or emits signals',
    writes: ['self', 'rng', 'spawn', 'despawn', 'save', 'restore'],
    neverReads: [],
    emits: 'any',
  },
  render: {
    rank: 2,
    rule: 'render takes no signals or rng, and returns only draws',
    needs: 'draws',
    writes: ['draws'],
    neverReads: ['signals', 'rng'],
    emits: 'none',
  },
  ui: {
    rank: 2,
    rule: 'ui takes no signals or rng, and returns only draws, whose buttons send messages',
    needs: 'draws',
    writes: ['draws'],
    neverReads: ['signals', 'rng'],
    emits: 'messages',
  },
  audio: {
    rank: 2,
    rule: 'audio takes no rng, and returns only sounds',
    needs: 'sounds',
    writes: ['sounds'],
    neverReads: ['rng'],
    emits: 'none',
  },
};

/** Everything wrong with a flattened pipeline, each as a sentence that names the behaviour. */
export function problemsOf(entries: readonly Entry[]): string[] {
  return entries.flatMap((entry, index) =>
    [
      ...misplaced(entry, entries[index - 1]),
      ...breaches(entry),
      ...unconsumed(entry, entries, index),
      ...namesakes(entry, entries),
    ].map((problem) => `"${entry.path}" ${problem}`),
  );
}

function misplaced({ slot }: Entry, before: Entry | undefined): string[] {
  if (!before || CONTRACTS[before.slot].rank <= CONTRACTS[slot].rank) return [];
  return [`comes after "${before.path}". Put startup first, and render, ui and audio last.`];
}

function breaches({ part, slot }: Entry): string[] {
  if (part.type === 'engine')
    return slot === 'update'
      ? []
      : [`is an engine stage inside ${slot}. Move it among the updates.`];
  const contract = CONTRACTS[slot];
  const faults = [
    ...part.writes
      .filter((write) => !contract.writes.includes(write))
      .map((write) => `writes ${write}`),
    ...Object.values(part.reads)
      .filter(({ source }) => contract.neverReads.includes(source))
      .map(({ source }) => `reads ${source}`),
    ...part.emits
      .filter(
        ({ nextStep }) => contract.emits !== 'any' && !(nextStep && contract.emits === 'messages'),
      )
      .map(({ name }) => `emits "${name}"`),
    ...omissions(part, contract),
  ];
  return faults.map((fault) => `${fault}, but ${contract.rule}.`);
}

function omissions({ on, writes, emits }: Behaviour, { needs }: Contract): string[] {
  if (needs) return writes.includes(needs) ? [] : [`does not write ${needs}`];
  if (writes.includes('self') && !on) return ['writes self and is on no thing'];
  return writes.length + emits.length > 0 ? [] : ['writes and emits nothing'];
}

/** Effect closure. */
function unconsumed({ emits }: Entry, entries: readonly Entry[], index: number): string[] {
  return emits
    .filter(
      (signal) =>
        !entries
          .slice(signal.nextStep ? 0 : index + 1)
          .some(({ consumes }) => consumes.includes(signal)),
    )
    .map(
      ({ name, nextStep }) =>
        `emits "${name}", which nothing ${nextStep ? '' : 'after it '}consumes. Add a consumer, or stop emitting it.`,
    );
}

/** Mail is sorted by name, so two signals that shared one would reach each other's consumers. */
function namesakes({ emits }: Entry, entries: readonly Entry[]): string[] {
  const signals = entries.flatMap((entry) => [...entry.emits, ...entry.consumes]);
  return emits
    .filter((signal) => signals.some((other) => other !== signal && other.name === signal.name))
    .map(({ name }) => `emits "${name}", and another signal has that name. Rename one.`);
}
