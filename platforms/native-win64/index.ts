import { dirname, isAbsolute } from 'node:path';
import { execa } from 'execa';
import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import type { Connection, CreatePlatform } from '../../harness/contract/platform.ts';
import { localRuntime, underWine } from '../../harness/system/wine.ts';
import { runProgram } from '../native/run-program.ts';
import { parseSettings } from '../shared/settings.ts';
import { IS_WIN64, MINGW_PREFIX } from '../shared/wine/find.ts';
import { WINDOWS_INSTALLER } from '../shared/wine/installer.ts';
import { startWine } from '../shared/wine/start.ts';
import { checkWin64Executable } from './executable.ts';

const createNativeWin64: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  return {
    name,
    capabilities: [],
    targets: ['win64'],
    installer: WINDOWS_INSTALLER,
    async open(context): Promise<Connection<ProgramArtifact>> {
      const wine = IS_WIN64 ? undefined : await startWine(context);
      const env = wine && { ...wine.env, WINEPATH: await findMingwLibraries() };
      const runtime = wine ? underWine('native code', wine.version) : localRuntime('native code');
      return {
        identity: { platform: name, os: 'win32', arch: 'x64', runtime },
        async run(spec, channel) {
          const { file, cwd } = spec.artifact;
          await checkWin64Executable(file);
          return runProgram(
            { command: wine ? [wine.file, file] : [file], cwd, env },
            spec,
            channel,
          );
        },
        close: () => Promise.resolve(),
      };
    },
  };
};

export default createNativeWin64;

/** On Windows they are on PATH beside the compiler. A static program needs none. */
async function findMingwLibraries(): Promise<string> {
  const answers = await Promise.all(
    ['libstdc++-6.dll', 'libwinpthread-1.dll'].map((library) =>
      execa(`${MINGW_PREFIX}g++`, [`-print-file-name=${library}`], {
        stdin: 'ignore',
        reject: false,
      }),
    ),
  );
  return answers
    .flatMap(({ stdout = '' }) => (isAbsolute(stdout) ? `Z:${dirname(stdout)}` : []))
    .join(';');
}
