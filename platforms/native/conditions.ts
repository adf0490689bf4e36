// Carries out a run's conditions from outside the program, with the libraries in preload/.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { PlatformContext } from '../../harness/contract/platform.ts';
import {
  THREAD_ORDERS,
  type Conditions,
  type PreloadedCondition,
} from '../../harness/contract/run.ts';
import { removeFolder } from '../../harness/system/folders.ts';
import { buildPreloadLibrary } from '../../harness/system/preload-library.ts';
import { provideLocale } from './locale.ts';

/** Each library's setting, as preload/conditions-NAME.c reads it. */
const SETTINGS: Record<PreloadedCondition, (conditions: Conditions) => number[] | undefined> = {
  heap: ({ heap }) =>
    heap && [heap.fill, Number(heap.order === 'falling'), heap.fillsStack ? 1 : 0],
  clock: ({ clock }) => clock && [clock.startMs, clock.rate * 1e6, (clock.tickMs ?? 0) * 1e6],
  random: ({ random }) => (random === undefined ? undefined : [random]),
  cores: ({ cores }) => (cores === undefined ? undefined : [cores]),
  threads: ({ threads }) => threads && [THREAD_ORDERS.indexOf(threads)],
  locale: ({ locale }) => locale && [],
};

const SETTING_LENGTH = 3;
const TALLY_BYTES = 24;

const NOT_LOADED = new PlatformError(
  "the program did not load samesim's library, so it is static, or has a sanitizer or another C library",
  'Link the native target dynamically, against the C library that cc uses, with no sanitizer.',
);

const ESCAPED = new PlatformError(
  "samesim's library was passed over: the program has its own malloc, or starts another that is static or lacks LD_PRELOAD",
  "Link the native target dynamically with the system's malloc, and name the program itself in run.",
);

export interface Preloading {
  /** The program's whole `env`. */
  env: Record<string, string>;
  /** Words to put before the command that starts the program. */
  launcher: string[];
  /** How many calls each library answered, or why one did not take effect. */
  readTallies(): Partial<Record<PreloadedCondition, number>> | PlatformError;
  close(): void;
}

export function needsPreloading(conditions: Conditions): boolean {
  return listPreloaded(conditions).length > 0 || conditions.fixedAddresses === true;
}

function listPreloaded(conditions: Conditions): PreloadedCondition[] {
  const names = Object.keys(SETTINGS) as PreloadedCondition[];
  return names.filter((name) => SETTINGS[name](conditions));
}

/** Rejects with a PlatformError if this machine cannot carry the conditions out. */
export async function preparePreloading(
  conditions: Conditions,
  ownEnv: Record<string, string>,
  context: PlatformContext,
): Promise<Preloading> {
  const { tempFolder, signal, once } = context;
  const { locale, cores, split, fixedAddresses } = conditions;
  const names = listPreloaded(conditions);
  const libraries = await Promise.all(
    names.map((name) =>
      once(`conditions-${name}`, () =>
        buildPreloadLibrary(`conditions-${name}`, tempFolder, signal),
      ),
    ),
  );
  const launcher = fixedAddresses ? await once('setarch', () => findSetarch(signal)) : [];
  const localeEnv = locale && (await provideLocale(locale, context));
  const folder = mkdtempSync(join(tempFolder, 'tallies-'));
  for (const name of names) writeFileSync(join(folder, name), Buffer.alloc(TALLY_BYTES));
  const settings = names.map(
    (name) => [`SAMESIM_CONDITION_${name}`, formatSettings(name, conditions)] as const,
  );
  return {
    env: {
      // LLVM's OpenMP asks the kernel itself. Threads that spin would starve on too few real cores.
      ...(cores && !split && { OMP_NUM_THREADS: String(cores) }),
      OMP_WAIT_POLICY: 'passive',
      ...ownEnv,
      ...localeEnv,
      ...Object.fromEntries(settings),
      ...(split?.traceFile && { SAMESIM_TRACE: split.traceFile }),
      SAMESIM_TALLIES: folder,
      LD_PRELOAD: [...libraries, ownEnv.LD_PRELOAD ?? []].flat().join(':'),
    },
    launcher,
    readTallies: () => readTallies(folder, names),
    close: () => removeFolder(folder),
  };
}

/** The numbers have one width, since the length of the environment moves the stack. */
function formatSettings(name: PreloadedCondition, conditions: Conditions): string {
  const { split } = conditions;
  const after = SETTINGS[name](conditions) ?? [];
  const before = split && SETTINGS[name](split.before);
  const padded = [before ?? after, after].flatMap((setting) =>
    Array.from({ length: SETTING_LENGTH }, (_, index) => setting[index] ?? 0),
  );
  return [before ? split.call : 0, ...padded]
    .map((number) => String(Math.round(number)).padStart(16, '0'))
    .join(' ');
}

function readTallies(
  folder: string,
  names: readonly PreloadedCondition[],
): ReturnType<Preloading['readTallies']> {
  const calls: Partial<Record<PreloadedCondition, number>> = {};
  for (const name of names) {
    const tally = readFileSync(join(folder, name));
    const [hasLoaded, hasEscaped, count] = [0, 8, 16].map((at) => tally.readBigUInt64LE(at));
    if (hasEscaped) return ESCAPED;
    if (!hasLoaded) return NOT_LOADED;
    calls[name] = Number(count);
  }
  return calls;
}

async function findSetarch(signal: AbortSignal): Promise<string[]> {
  const { failed } = await execa('setarch', ['-R', 'true'], {
    reject: false,
    cancelSignal: signal,
  });
  if (!failed) return ['setarch', '-R'];
  throw new PlatformError(
    'setarch -R is missing, or this container forbids it',
    'On Debian: sudo apt-get install util-linux',
  );
}
