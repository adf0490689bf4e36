import { join } from 'node:path';
import { hostScript } from '../../harness/installation.ts';
import type { Conditions } from '../../harness/probe/protocol.ts';
import type { CreatePlatform, Session } from '../platform.ts';
import { cleanEnvironment } from '../process/environment.ts';
import { runProcess } from '../process/run-process.ts';
import { parseSettings } from '../settings.ts';

const BASELINE_TIER_FLAGS = ['--no-opt', '--no-maglev', '--liftoff', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'];

const createNode: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  const session: Session = {
    identity: { platform: name, os: process.platform, arch: process.arch, runtime: `Node ${process.versions.node}` },
    run: (bundle, request, channel) => runProcess({
      file: process.execPath,
      args: ['--trace-sigint', ...(request.conditions?.jit ? BASELINE_TIER_FLAGS : []), hostScript('node')],
      cwd: bundle.folder,
      env: cleanEnvironment({ NODE_ENV: 'production', ...localeVariables(request.conditions) }),
      input: JSON.stringify({ entry: join(bundle.folder, bundle.nodeEntry), request }),
    }, channel),
    close: () => Promise.resolve(),
  };
  // On Windows, Node takes its locale from the system and not from the environment.
  return { name, capabilities: process.platform === 'win32' ? ['jit'] : ['jit', 'locale'], open: () => Promise.resolve(session) };
};

export default createNode;

function localeVariables({ locale }: Conditions = {}): Record<string, string> {
  return locale ? { LC_ALL: `${locale.language.replace('-', '_')}.UTF-8`, TZ: locale.timeZone } : {};
}
