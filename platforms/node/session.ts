import { join } from 'node:path';
import { hostScript } from '../../harness/installation.ts';
import type { RunRequest } from '../../harness/probe/protocol.ts';
import type { Command } from '../../harness/system/command.ts';
import type { Capability, Identity, Session } from '../platform.ts';
import { cleanEnvironment, localeVariables } from '../../harness/system/environment.ts';
import { runProcess } from '../shared/process/run-process.ts';

const BASELINE_TIER_FLAGS = ['--no-opt', '--no-maglev', '--liftoff', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'];

/** On Windows, Node takes its locale from the system and not from the environment. */
export const LOCAL_CAPABILITIES: readonly Capability[] = process.platform === 'win32' ? ['jit'] : ['jit', 'locale'];

/** Runs on a Node that can read this machine's files. `command` ends with its executable. */
export function localSession(command: Command, identity: Identity): Session {
  return {
    identity,
    run: (bundle, request, channel) => runProcess({
      command: [...command, ...nodeFlags(request), hostScript('node')],
      cwd: bundle.folder,
      env: cleanEnvironment({ NODE_ENV: 'production', ...localeVariables(request.conditions?.locale) }),
      input: JSON.stringify({ entry: join(bundle.folder, bundle.nodeEntry), request }),
      isKilledWhenFinished: true,
    }, channel),
    close: () => Promise.resolve(),
  };
}

export function nodeFlags({ conditions }: RunRequest): string[] {
  return ['--trace-sigint', ...(conditions?.jit ? BASELINE_TIER_FLAGS : [])];
}

export function ownIdentity(platform: string): Identity {
  return { platform, os: process.platform, arch: process.arch, runtime: `Node ${process.versions.node}` };
}
