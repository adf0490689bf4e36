import { readFileSync } from 'node:fs';
import { describeCall, type Inquiry, type ProvenCause } from '../../experiments/experiment.ts';
import type { Origin, Pair } from '../../explanation.ts';
import { adviseOnFlags, programOf, takesFlags } from '../builds.ts';
import { findFunction, originAtLines, type SourceLine } from '../debug-info.ts';
import { findCallSite } from './call-site.ts';
import { baseName, BINARY } from './functions.ts';
import type { Call, Interposer, Settings } from './interpose.ts';

/** Neither changes a result. */
const DEBUG_FLAGS = ['-g', '-fno-optimize-sibling-calls'];
/** GCC moves a merged sincos away from its calls, and gives it any line. */
const GCC_NO_SINCOS = '-fdisable-tree-sincos';

/**
 * The last call that `settings` change, as a cause. Undefined if that is not the same call in each
 * run. `elsewhere` says whose the other result is.
 */
export async function describeLibmCall(
  inquiry: Inquiry,
  interposer: Interposer,
  settings: Settings,
  elsewhere: string,
): Promise<{ cause: ProvenCause; origin?: Origin } | undefined> {
  const { lab, sides } = inquiry;
  const call = await interposer.findLastCall(settings);
  if (!call || !isSameCall(call, await interposer.findLastCall(settings))) return undefined;
  const {
    name,
    step,
    frames: [frame],
  } = call;
  const { side } = interposer;
  const expression = formatCall(call);
  const [own, other] = [format(name, call.own), format(name, call.other)];
  const values: Pair<string> = side === sides[0] ? [own, other] : [other, own];
  const lines = await findLines(inquiry, interposer, settings, call);
  const origin = originAtLines(lab, lines, { expression, step, values });
  const caller = !origin && frame && (await findFunction(lab, frame.file, frame.address));
  const evidence = [
    `It gives ${own} on ${side.label} and ${other} ${elsewhere}.`,
    caller && `It is called under ${caller}.`,
    !origin && !takesFlags(side) && `${adviseOnFlags([side])}, to get its line.`,
  ]
    .filter(Boolean)
    .join(' ');
  const summary = describeCall(expression, side, step, origin?.site);
  return { cause: { kind: 'libm', name, call: expression, step, summary, evidence }, origin };
}

async function findLines(
  { lab }: Inquiry,
  interposer: Interposer,
  settings: Settings,
  call: Call,
): Promise<SourceLine[]> {
  const { side } = interposer;
  const lines = await findCallSite(lab, call);
  if (lines.length > 0 || !takesFlags(side)) return lines;
  lab.announce('rebuilding with debug information');
  const isClang = readFileSync(programOf(side)?.file ?? '').includes('clang version');
  const flags = isClang ? DEBUG_FLAGS : [...DEBUG_FLAGS, GCC_NO_SINCOS];
  const [rebuilt] = await lab.rebuild([side, side], { flags });
  if (rebuilt.scene.build.failures.size > 0) return [];
  const watcher = interposer.on(rebuilt);
  let again = await watcher.findLastCall(settings);
  if (!isSameCall(call, again)) {
    // The calls may now come in another order.
    const { LIBRARY, REPLAY } = settings;
    const count = await watcher.countUpToEffect({ LIBRARY, REPLAY });
    again = await watcher.findLastCall({ ...settings, LIMIT: String(count) });
  }
  return again && isSameCall(call, again) ? findCallSite(lab, again, { hasTailCalls: false }) : [];
}

function isSameCall(a: Call, b: Call | undefined): boolean {
  return a.step === b?.step && formatCall(a) === formatCall(b);
}

function formatCall({ name, args }: Call): string {
  const given = BINARY.includes(baseName(name)) ? args : args.slice(0, 1);
  return `${name}(${given.map((value) => format(name, value)).join(', ')})`;
}

/** With enough digits to give the same bits back. */
function format(name: string, value: number): string {
  if (Object.is(value, -0)) return '-0';
  return String(baseName(name) === name ? value : Number(value.toPrecision(9)));
}
