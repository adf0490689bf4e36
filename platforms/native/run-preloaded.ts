import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { Channel, PlatformContext } from '../../harness/contract/platform.ts';
import type { ProbeMessage, RunSpec } from '../../harness/contract/run.ts';
import { needsPreloading, preparePreloading, type Preloading } from './conditions.ts';
import { runProgram } from './run-program.ts';

/** Runs a program under its conditions. A run that they did not reach ends as `unapplied`. */
export async function runPreloaded(
  spec: RunSpec<ProgramArtifact>,
  channel: Channel,
  context: PlatformContext,
): Promise<void> {
  const { artifact, conditions = {} } = spec;
  const { file, cwd } = artifact;
  if (!needsPreloading(conditions)) return runProgram({ command: [file], cwd }, spec, channel);

  let preloading: Preloading;
  try {
    preloading = await preparePreloading(conditions, artifact.env, context);
  } catch (error) {
    if (!(error instanceof PlatformError)) throw error;
    channel.message(JSON.stringify(unapplied(error)));
    return;
  }
  const { env, launcher } = preloading;
  const amend = (message: ProbeMessage): ProbeMessage => {
    if (message.type !== 'finished' && message.type !== 'failed') return message;
    const calls = preloading.readTallies();
    if (calls instanceof PlatformError) return unapplied(calls);
    return message.type === 'failed' || !message.result
      ? message
      : { ...message, result: { ...message.result, preloadedCalls: calls } };
  };
  try {
    await runProgram(
      { command: [file], cwd, launcher },
      { ...spec, artifact: { ...artifact, env }, conditions: { options: conditions.options } },
      {
        signal: channel.signal,
        output: (text) => channel.output(text),
        message: (json) => channel.message(amendJson(json, amend)),
      },
    );
  } finally {
    preloading.close();
  }
}

export function unapplied({ message, remedy }: PlatformError): ProbeMessage {
  return { type: 'failed', failure: { kind: 'unapplied', message, remedy } };
}

/** What cannot be read is left for the channel to refuse. */
function amendJson(json: string, amend: (message: ProbeMessage) => ProbeMessage): string {
  let message: ProbeMessage;
  try {
    message = JSON.parse(json) as ProbeMessage;
  } catch {
    return json;
  }
  return JSON.stringify(amend(message));
}
