import { builtProgram } from '../../harness/native/platforms.ts';
import type { CreatePlatform, Session } from '../platform.ts';
import { parseSettings } from '../shared/settings.ts';
import { runProgram } from './run-program.ts';

const createNative: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  const session: Session = {
    identity: { platform: name, os: process.platform, arch: process.arch, runtime: 'native code' },
    async run(bundle, request, channel) {
      const { file, args, cwd } = builtProgram(bundle, 'native');
      await runProgram({ command: [file, ...args], cwd }, bundle, request, channel);
    },
    close: () => Promise.resolve(),
  };
  return { name, capabilities: [], targets: ['native'], open: () => Promise.resolve(session) };
};

export default createNative;
