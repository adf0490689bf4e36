import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import type { Connection, CreatePlatform } from '../../harness/contract/platform.ts';
import { parseSettings } from '../shared/settings.ts';
import { runProgram } from './run-program.ts';

const createNative: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  const connection: Connection<ProgramArtifact> = {
    identity: { platform: name, os: process.platform, arch: process.arch, runtime: 'native code' },
    run(spec, channel) {
      const { file, cwd } = spec.artifact;
      return runProgram({ command: [file], cwd }, spec, channel);
    },
    close: () => Promise.resolve(),
  };
  return { name, capabilities: [], targets: ['native'], open: () => Promise.resolve(connection) };
};

export default createNative;
