import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import type {
  Connection,
  CreatePlatform,
  PlatformContext,
} from '../../harness/contract/platform.ts';
import { parseSettings } from '../shared/settings.ts';
import { runPreloaded } from './run-preloaded.ts';

const createNative: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  const connect = (context: PlatformContext): Connection<ProgramArtifact> => ({
    identity: { platform: name, os: process.platform, arch: process.arch, runtime: 'native code' },
    run: (spec, channel) => runPreloaded(spec, channel, context),
    close: () => Promise.resolve(),
  });
  return {
    name,
    capabilities: [],
    targets: ['native'],
    open: (context) => Promise.resolve(connect(context)),
  };
};

export default createNative;
