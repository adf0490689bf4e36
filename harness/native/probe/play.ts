import { EarlyExit } from '../../probe/errors.ts';
import { Fingerprint } from '../../probe/fingerprint.ts';
import type { Kernel } from '../../probe/kernel.ts';
import type { Position } from '../../probe/position.ts';
import type { RunRequest, RunResult, SceneDefinition } from '../../probe/protocol.ts';
import { programEnvironment } from './definition.ts';
import type { Program } from './program.ts';
import { StepReader } from './step-reader.ts';

const HOOK = 'the program';
/** The other conditions act on JavaScript, so a run under them would agree without having tried anything. */
const CONDITIONS_THAT_REACH = ['seed', 'jit'];
const STOP = new Error('the inspection has what it needs');

export interface ProgramRun {
  /** The scene's module. */
  module: unknown;
  definition: SceneDefinition;
  request: RunRequest;
  inputs: string[] | undefined;
  kernel: Kernel;
  position: Position;
}

/** Fingerprints each step of a native scene's program as it is written. */
export async function playProgram({ module, definition, request, inputs, kernel, position }: ProgramRun): Promise<RunResult> {
  const { program } = module as { program?: Program };
  const { conditions = {}, inspection } = request;
  const [unreachable] = Object.entries(conditions).find(([name, value]) => value !== undefined && !CONDITIONS_THAT_REACH.includes(name)) ?? [];
  const lastStep = definition.steps.at(-1)!;
  position.enter(HOOK, 0);
  if (!program) throw new EarlyExit('was not built for this platform');
  if (unreachable !== undefined) throw new EarlyExit(`cannot be run under the condition ${unreachable}, which acts on JavaScript`);

  const fingerprint = (position.fingerprint = new Fingerprint(definition, kernel, inspection));
  const print = createPrinter();
  const reader = new StepReader(lastStep, {
    other: print,
    step(state, step) {
      // A reported step never gives a promise.
      void fingerprint.take(state);
      if (step === inspection?.stopAtStep) throw STOP;
      position.enter(HOOK, Math.min(step + 1, lastStep));
    },
  });
  let thrown: { error: unknown } | undefined;
  const failure = await program({
    env: programEnvironment(definition.steps, definition.native!),
    input: inputs ? `${inputs.join('\n')}\n` : '',
    print,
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
  if (!thrown) reader.end();
  position.step = undefined;
  if (!inspection) fingerprint.checkProvesSomething();
  return { ...fingerprint.result(), features: [] };
}

/** Passes the program's other output on in whole lines, as a console takes them. With no bytes, it passes on the rest. */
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
