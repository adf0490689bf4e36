import { endingAt, lastStepOf, type SceneDefinition } from '../../contract/definition.ts';
import type { RunResult } from '../../contract/run.ts';
import { EarlyExit } from '../errors.ts';
import { Fingerprint } from '../fingerprint.ts';
import { optionsOfRun } from './options.ts';
import { OutputGuard } from './output-guard.ts';
import { PrintedStamps } from './printed-stamps.ts';
import type { GivenStreams, Program, ProgramModule, ProgramRun } from './program.ts';
import { StepReader } from './step-reader.ts';

const HOOK = 'the program';
/**
 * A platform takes out the conditions that it has carried out. A run under any other would agree
 * without having tried anything.
 */
const CONDITIONS_THAT_REACH = ['seed', 'jit', 'options'];

/** Fingerprints each step of a native scene's program as it is written. */
export async function playProgram(
  program: ProgramModule['samesimProgram'],
  run: ProgramRun,
): Promise<RunResult> {
  const { request, tracker } = run;
  const { conditions = {}, taps, inputs } = request;
  const definition = endingAt(program.definition, request.lastStep);
  const [unreachable] =
    Object.entries(conditions).find(
      ([name, value]) => value !== undefined && !CONDITIONS_THAT_REACH.includes(name),
    ) ?? [];
  tracker.enter(HOOK, 0);
  if (unreachable !== undefined)
    throw new EarlyExit(`cannot be run under the condition ${unreachable} on this platform`);

  const print = createPrinter();
  const notices: string[] = [];
  const streams: GivenStreams = {
    ...optionsOfRun(program, request),
    input: inputs === undefined ? '' : `${inputs}\n`,
    print,
    notice: (text) => notices.push(text),
  };
  const pattern = definition.native?.stamps;
  const playing =
    pattern === undefined
      ? readProtocol(program.start, streams, definition, run)
      : new PrintedStamps(pattern, definition.steps, run).read(program.start, streams);
  const fingerprint = await playing.finally(print);
  tracker.step = undefined;
  if (!taps) fingerprint.checkProvesSomething();
  const result: RunResult = { ...fingerprint.result(), features: [] };
  if (notices.length > 0) result.notices = [...(result.notices ?? []), ...notices];
  return result;
}

async function readProtocol(
  start: Program,
  streams: GivenStreams,
  definition: SceneDefinition,
  { request: { taps }, kernel, tracker }: ProgramRun,
): Promise<Fingerprint> {
  const lastStep = lastStepOf(definition);
  const fingerprint = (tracker.fingerprint = new Fingerprint(definition, kernel, taps));
  const guard = new OutputGuard();
  const reader = new StepReader(lastStep, {
    other: (bytes) => streams.print(bytes),
    step(state, step) {
      if (fingerprint.take(state) !== undefined) throw new Error('a reported step gave a promise');
      if (step === taps?.stopAtStep) guard.stop();
      tracker.enter(HOOK, Math.min(step + 1, lastStep));
    },
  });
  const failure = await start({
    ...streams,
    isComplete: () => reader.isComplete,
    write: (bytes) => guard.attempt(() => reader.write(bytes)),
  });
  guard.check(failure);
  if (!guard.hasEnded) reader.end();
  return fingerprint;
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
