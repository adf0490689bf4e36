import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import type { Connection, CreatePlatform } from '../../harness/contract/platform.ts';
import { localRuntime } from '../../harness/system/wine.ts';
import { parseSettings } from '../shared/settings.ts';
import { runPreloaded } from './run-preloaded.ts';
import { PREFIX_SETTINGS, readPrefix } from './settings.ts';

const createNative: CreatePlatform = (name, settings, projectRoot) => {
  const prefix = readPrefix(name, parseSettings(name, PREFIX_SETTINGS, settings), projectRoot);
  return {
    name,
    capabilities: [],
    targets: ['native'],
    async open(context): Promise<Connection<ProgramArtifact>> {
      if (prefix) return (await import('./prefix.ts')).openThroughPrefix(prefix, context);
      const runtime = localRuntime('native code');
      return {
        identity: { platform: name, os: process.platform, arch: process.arch, runtime },
        run: (spec, channel) => runPreloaded(spec, channel, context),
        close: () => Promise.resolve(),
      };
    },
  };
};

export default createNative;
