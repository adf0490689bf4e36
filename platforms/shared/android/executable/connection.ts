import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import type { ProgramArtifact } from '../../../../harness/contract/artifact.ts';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type {
  Channel,
  Connection,
  PlatformContext,
} from '../../../../harness/contract/platform.ts';
import type { ProbeMessage, RunSpec } from '../../../../harness/contract/run.ts';
import { optionsOfRun } from '../../../../harness/probe/native/options.ts';
import { quoteForShell, type Command } from '../../../../harness/system/command.ts';
import { runProgram } from '../../../native/run-program.ts';
import type { ChosenDevice } from '../adb/choose.ts';
import type { Device } from '../adb/device.ts';
import { pointToLog, saveLogcat } from '../logs.ts';
import { oneLine } from '../one-line.ts';
import { checkExecutableAbi } from './elf.ts';

const PUSH_TIMEOUT_MS = 300_000;

/** Runs native scenes' executables through `adb shell`, with no app. */
export function openExecutableConnection(
  { device, abi, identity }: ChosenDevice,
  context: PlatformContext,
): Connection<ProgramArtifact> {
  // A new name, so that nothing of an earlier command can be run.
  const folder = `/data/local/tmp/samesim-${randomUUID()}`;
  const pushes = new Map<string, Promise<string>>();

  const run = async (spec: RunSpec<ProgramArtifact>, channel: Channel): Promise<void> => {
    const { scene, file } = spec.artifact;
    const { args, env } = optionsOfRun(spec.artifact, spec);
    await checkExecutableAbi(abi, scene, file);
    const pushed = pushes.get(file) ?? push(device, file, `${folder}/program-${pushes.size}`);
    pushes.set(file, pushed);
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const line = ['exec', 'env', ...variables, await pushed, ...args].map(quoteForShell).join(' ');
    // `exec-out` would lose the exit code, and a terminal would change the bytes.
    const command: Command = [device.adbPath, '-s', device.serial, 'shell', '-T', line];
    let failure: string | undefined;
    await runProgram(
      { command, carriesOptions: true, cwd: dirname(file), env: adbEnvironment() },
      spec,
      {
        signal: channel.signal,
        output: (text) => channel.output(text),
        message(json) {
          const { type } = JSON.parse(json) as ProbeMessage;
          if (type !== 'failed') return channel.message(json);
          failure = json;
          return type;
        },
      },
    );
    if (failure === undefined) return;
    // A pulled cable looks like a program that died, and must not be blamed on it.
    await device.checkConnected();
    await saveLogcat(device, context);
    channel.message(failure);
  };

  return {
    identity: { ...identity, runtime: 'native code' },
    run: (...args) =>
      run(...args).catch(async (error: unknown) => {
        throw error instanceof PlatformError
          ? pointToLog(error, await saveLogcat(device, context))
          : error;
      }),
    async close() {
      if (pushes.size > 0) await device.forCleanUp().shell('rm', '-rf', folder);
    },
  };
}

async function push(device: Device, file: string, target: string): Promise<string> {
  const { exitCode, output } = await device
    .within({ timeoutMs: PUSH_TIMEOUT_MS })
    .adb('push', file, target);
  if (exitCode !== 0) {
    throw new PlatformError(
      `the program was not pushed to ${device.serial}: ${oneLine(output)}`,
      'Free some space on the device.',
    );
  }
  // A file from Windows has no such mode.
  await device.read('chmod', '755', target);
  return target;
}

/** What tells adb where its server is. */
function adbEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(ADB|ANDROID)_/.test(name)),
  ) as Record<string, string>;
}
