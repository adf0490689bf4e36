import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { Connection, CreatePlatform } from '../../harness/contract/platform.ts';
import type { Command } from '../../harness/system/command.ts';
import { runProgram } from '../native/run-program.ts';
import { PREFIX_SETTINGS, readPrefix } from '../native/settings.ts';
import { guestCache } from '../shared/qemu/cache.ts';
import { findQemu } from '../shared/qemu/find.ts';
import { parseSettings } from '../shared/settings.ts';

/** Where Debian's and Ubuntu's cross compilers keep the libraries that they link against. */
const CROSS_LIBRARIES = '/usr/aarch64-linux-gnu';

const createNativeArm64: CreatePlatform = (name, settings, projectRoot) => {
  const shape = { sysroot: z.optional(z.string()), ...PREFIX_SETTINGS };
  const { sysroot, ...rest } = parseSettings(name, shape, settings);
  const prefix = readPrefix(name, rest, projectRoot);
  return {
    name,
    capabilities: [],
    targets: ['native-arm64'],
    async open(context): Promise<Connection<ProgramArtifact>> {
      if (prefix) {
        const { openThroughPrefix } = await import('../native/prefix.ts');
        const connection = await openThroughPrefix(prefix, context);
        const { arch } = connection.identity;
        if (arch === 'arm64') return connection;
        throw new PlatformError(
          `the prefix leads to a machine that is ${arch}, and not arm64`,
          `Correct or remove platformSettings.${name}.prefix.`,
        );
      }
      const qemu = process.arch === 'arm64' ? undefined : await findQemu();
      const emulator: Command | [] = qemu
        ? [...qemu.command, ...libraryFlags(sysroot && resolve(projectRoot, sysroot))]
        : [];
      return {
        identity: {
          platform: name,
          os: process.platform,
          arch: 'arm64',
          runtime: 'native code',
          emulated: qemu?.title,
        },
        run(spec, channel) {
          const { file, cwd } = spec.artifact;
          return runProgram({ command: [...emulator, file], cwd }, spec, channel);
        },
        close: () => Promise.resolve(),
      };
    },
  };
};

export default createNativeArm64;

/** A static program needs no libraries, so finding none is not an error. */
function libraryFlags(given: string | undefined): string[] {
  if (given && !existsSync(given))
    throw new PlatformError(
      `the sysroot ${given} does not exist`,
      'Correct or remove sysroot in platformSettings.',
    );
  const root =
    given || [CROSS_LIBRARIES, guestCache('arm64').root].find((folder) => existsSync(folder));
  return root ? ['-L', root] : [];
}
