import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ProgramArtifact } from '../../harness/contract/artifact.ts';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { Connection, Identity, PlatformContext } from '../../harness/contract/platform.ts';
import { MESSAGE_MARK } from '../../harness/contract/run.ts';
import { quoteForShell, quoteForUser, type Command } from '../../harness/system/command.ts';
import { localRuntime, underWine } from '../../harness/system/wine.ts';
import { clientEnvironment, emulatorIn } from '../shared/prefix/client.ts';
import { ask } from '../shared/process/ask.ts';
import { needsPreloading } from './conditions.ts';
import type { ProgramCommand } from './job.ts';
import { unapplied } from './run-preloaded.ts';
import { runProgram } from './run-program.ts';

/** From the words of `uname` and QEMU to Node's. */
const ARCHITECTURES: Record<string, string> = {
  x86_64: 'x64',
  amd64: 'x64',
  aarch64: 'arm64',
  armv7l: 'arm',
  i386: 'ia32',
  i686: 'ia32',
};

/** The prefix's own program would load the libraries, and seem to be the scene's. */
const NO_PRELOADING = new PlatformError(
  "samesim's libraries cannot be loaded into a program behind a prefix",
  'Check this on a native platform that has no prefix.',
);

export interface NativePrefix {
  name: string;
  prefix: Command;
  emulated: string | undefined;
  projectRoot: string;
}

interface OtherSide {
  os: string;
  arch: string;
  isHere: boolean;
}

/**
 * A prefix such as `valgrind` or `qemu-x86_64` starts the program here. One such as ssh reaches a shell
 * that lacks this machine's files or variables, and is sent the program.
 */
export async function openThroughPrefix(
  settings: NativePrefix,
  context: PlatformContext,
): Promise<Connection<ProgramArtifact>> {
  const { name, prefix, emulated, projectRoot } = settings;
  const env = clientEnvironment();
  const other = await askShell(settings, context);
  const locate = ({ file, cwd }: ProgramArtifact): ProgramCommand =>
    other && !other.isHere
      ? { command: [...prefix, 'sh'], sends: file, cwd: projectRoot, env }
      : { command: [...prefix, file], cwd, env };
  return {
    identity: {
      platform: name,
      ...describe(prefix, other),
      emulated: emulated ?? emulatorIn(prefix),
      details: { behind: basename(prefix[0]) },
    },
    async run(spec, channel) {
      const { artifact, conditions = {} } = spec;
      if (!needsPreloading(conditions)) return runProgram(locate(artifact), spec, channel);
      channel.message(JSON.stringify(unapplied(NO_PRELOADING)));
    },
    close: () => Promise.resolve(),
  };
}

/** Gives undefined for a prefix that runs only its own kind of program. */
async function askShell(
  { prefix, projectRoot: cwd }: NativePrefix,
  { tempFolder, signal }: PlatformContext,
): Promise<OtherSide | undefined> {
  if (isWine(prefix) || emulatorIn(prefix)) return undefined;
  const sign = join(tempFolder, randomUUID());
  writeFileSync(sign, '');
  const input = `[ "$SAMESIM_SIGN" ] && [ -e ${quoteForShell(sign)} ] && here=true
printf '%s{"os":"%s","arch":"%s","isHere":%s}\\n' ${quoteForShell(MESSAGE_MARK)} "$(uname -s)" "$(uname -m)" "\${here:-false}"\n`;
  const typed = prefix.map(quoteForUser).join(' ');
  return ask<OtherSide>(
    {
      command: [...prefix, 'sh'],
      cwd,
      env: { ...clientEnvironment(), SAMESIM_SIGN: '1' },
      input,
      title: 'a shell',
      remedy: `Check that \`echo uname | ${typed} sh\` names a system and asks nothing. Docker needs -i for that.`,
    },
    signal,
  );
}

function describe(
  prefix: Command,
  other: OtherSide | undefined,
): Pick<Identity, 'os' | 'arch' | 'runtime'> {
  if (isWine(prefix)) return { os: 'win32', arch: process.arch, runtime: underWine('native code') };
  const guest = prefix.map((word) => /^qemu-(\w+)/.exec(basename(word))?.[1]).find(Boolean);
  const arch = guest ?? other?.arch ?? process.arch;
  const isElsewhere = other && !other.isHere;
  return {
    os: isElsewhere ? other.os.toLowerCase() : process.platform,
    arch: ARCHITECTURES[arch] ?? arch,
    runtime: isElsewhere ? 'native code' : localRuntime('native code'),
  };
}

function isWine(prefix: Command): boolean {
  return prefix.some((word) => /^wine(64|-\w+)?$/.test(basename(word)));
}
