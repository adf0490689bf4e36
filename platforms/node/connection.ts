import { join } from 'node:path';
import type { ModuleArtifact, Target } from '../../harness/contract/artifact.ts';
import type { Capability, Connection, Identity } from '../../harness/contract/platform.ts';
import type { RunRequest } from '../../harness/contract/run.ts';
import type { Command } from '../../harness/system/command.ts';
import { cleanEnvironment, localeVariables } from '../../harness/system/environment.ts';
import { hostScript } from '../../harness/system/installation.ts';
import { localRuntime } from '../../harness/system/wine.ts';
import { runProcess } from '../shared/process/run-process.ts';

export const BASELINE_TIER_FLAGS = [
  '--no-opt',
  '--no-maglev',
  '--liftoff',
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
];

export const NODE_TARGETS: readonly Target[] = ['node', 'emscripten', 'wasm32'];

/** On Windows, Node takes its locale from the system and not from the environment. */
export const LOCAL_CAPABILITIES: readonly Capability[] =
  process.platform === 'win32' ? ['jit'] : ['jit', 'locale'];

/** What a runtime is given for one run, before the host's file. */
export type Launch = (request: RunRequest) => { flags: string[]; env?: Record<string, string> };

/** Runs on a Node that can read this machine's files. `command` ends with its executable. */
export function localConnection(
  command: Command,
  identity: Identity,
  launch: Launch = (request) => ({ flags: nodeFlags(request) }),
): Connection<ModuleArtifact> {
  return {
    identity,
    run({ artifact, ...request }, channel) {
      const { flags, env } = launch(request);
      return runProcess(
        {
          command: [...command, ...flags, hostScript('node')],
          cwd: artifact.folder,
          env: cleanEnvironment({
            NODE_ENV: 'production',
            ...localeVariables(request.conditions?.locale),
            ...env,
          }),
          input: JSON.stringify({
            entry: join(artifact.folder, artifact.entry),
            files: artifact.files,
            request,
          }),
          isKilledWhenFinished: true,
        },
        channel,
      );
    },
    close: () => Promise.resolve(),
  };
}

/** Flags that hold back V8's background compiles would be faster, and would blind `jit`: see docs/performance.md. */
export function nodeFlags({ conditions }: RunRequest): string[] {
  return ['--trace-sigint', ...(conditions?.jit ? BASELINE_TIER_FLAGS : [])];
}

export function ownIdentity(platform: string): Identity {
  return {
    platform,
    os: process.platform,
    arch: process.arch,
    runtime: localRuntime(`Node ${process.versions.node}`),
  };
}
