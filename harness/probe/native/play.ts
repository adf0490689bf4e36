import { endingAt, lastStepOf } from '../../contract/definition.ts';
import type { RunRequest, RunResult } from '../../contract/run.ts';
import { EarlyExit } from '../errors.ts';
import { Fingerprint } from '../fingerprint.ts';
import type { Kernel } from '../kernel.ts';
import type { RunTracker } from '../tracker.ts';
import { optionsOfRun } from './options.ts';
import { PrintedStamps } from './printed-stamps.ts';
import type { ProgramModule } from './program.ts';
import { StepReader } from './step-reader.ts';

const HOOK = 'the program';
/**
 * A platform takes out the conditions that it has carried out. A run under any other would agree
 * without having tried anything.
 */
const CONDITIONS_THAT_REACH = ['seed', 'jit', 'options'];
const STOP = new Error('the run has reached the step that it was to stop at');

export interface ProgramRun {
  request: RunRequest;
  kernel: Kernel;
  tracker: RunTracker;
}

/** Fingerprints each step of a native scene's program as it is written. */
export async function playProgram(
  program: ProgramModule['samesimProgram'],
  { request, kernel, tracker }: ProgramRun,
): Promise<RunResult> {
  const { start } = program;
  const definition = endingAt(program.definition, request.lastStep);
  const { conditions = {}, taps, inputs } = request;
  const [unreachable] =
    Object.entries(conditions).find(
      ([name, value]) => value !== undefined && !CONDITIONS_THAT_REACH.includes(name),
    ) ?? [];
  const lastStep = lastStepOf(definition);
  tracker.enter(HOOK, 0);
  if (unreachable !== undefined)
    throw new EarlyExit(`cannot be run under the condition ${unreachable} on this platform`);

  const fingerprint = (tracker.fingerprint = new Fingerprint(definition, kernel, taps));
  const print = createPrinter();
  const reader = new StepReader(lastStep, {
    other: print,
    step(state, step) {
      if (fingerprint.take(state) !== undefined) throw new Error('a reported step gave a promise');
      if (step === taps?.stopAtStep) throw STOP;
      tracker.enter(HOOK, Math.min(step + 1, lastStep));
    },
  });
  let thrown: { error: unknown } | undefined;
  const notices: string[] = [];
  const printed = PrintedStamps.of(definition, { request, kernel, tracker });
  const failure = await (printed?.watch(start) ?? start)({
    ...optionsOfRun(program, request),
    input: inputs === undefined ? '' : `${inputs}\n`,
    print,
    isComplete: () => reader.isComplete,
    notice: (text) => notices.push(text),
    write(bytes) {
      try {
        if (!thrown) reader.write(bytes);
      } catch (error) {
        thrown = { error };
      }
      return !thrown;
    },
  }).finally(print);
  if (thrown && thrown.error !== STOP) throw thrown.error;
  if (!thrown && failure !== undefined) throw new EarlyExit(failure);
  if (!thrown && !printed) reader.end();
  tracker.step = undefined;
  if (!taps) (printed ?? fingerprint).checkProvesSomething();
  const result: RunResult = { ...(printed ?? fingerprint).result(), features: [] };
  if (notices.length > 0) result.notices = [...(result.notices ?? []), ...notices];
  return result;
}

/**
 * Passes the program's other output on in whole lines, as a console takes them. With no bytes, it
 * passes on the rest.
 */
function createPrinter(): (bytes?: Uint8Array) => void {
  const decoder = new TextDecoder();
  let text = '';
  return (bytes) => {
    if (bytes) text += decoder.decode(bytes, { stream: true });
    const end = !bytes || text.length > 65_536 ? text.length : text.lastIndexOf('\n');
    if (end > 0) console.error(text.slice(0, end));
    text = text.slice(end + 1);
  };
}
