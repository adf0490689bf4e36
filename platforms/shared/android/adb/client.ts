import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import { findExecutable } from '../../../../harness/system/find-executable.ts';
import { installCommand } from '../../../../harness/system/install-advice.ts';
import { sdkCandidates } from '../app/toolchain.ts';
import { oneLine } from '../one-line.ts';

const DEFAULT_TIMEOUT_MS = 60_000;

export interface AdbLimits {
  /** Clean-up passes none, since it runs after the command's signal has aborted. */
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface AdbResult {
  exitCode: number;
  stdout: string;
  /** Both streams, since which of them has a message depends on the versions of adb and of Android. */
  output: string;
}

export function findAdb(configured: string | undefined, projectRoot: string): string {
  return findExecutable({
    title: 'adb',
    configured,
    projectRoot,
    variable: 'SAMESIM_ADB',
    // The user's own comes first, because a client of another version restarts their server.
    candidates: ['adb', ...sdkCandidates().map((sdk) => join(sdk, 'platform-tools', 'adb'))],
    remedy: `Install the Android SDK's platform-tools, or run \`${installCommand({ apt: 'adb', winget: 'Google.PlatformTools', brew: '--cask android-platform-tools' })}\`.`,
  });
}

/** Rejects only if adb gave no exit code. */
export async function runAdb(
  adb: string,
  args: readonly string[],
  { signal, timeoutMs = DEFAULT_TIMEOUT_MS }: AdbLimits,
): Promise<AdbResult> {
  signal?.throwIfAborted();
  const result = await execa(adb, args, {
    stdin: 'ignore',
    reject: false,
    timeout: timeoutMs,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
  });
  const call = `\`adb ${args.join(' ')}\``;
  if (result.timedOut) {
    throw new PlatformError(
      `${call} did not finish within ${timeoutMs / 1000} s`,
      'Look for a prompt on the device, or reconnect it.',
    );
  }
  if (result.exitCode === undefined) {
    throw new PlatformError(
      `${call} failed: ${oneLine(result.shortMessage ?? '')}`,
      `Check that ${adb} runs by itself.`,
    );
  }
  return {
    exitCode: result.exitCode,
    stdout: result.stdout,
    output: `${result.stdout}\n${result.stderr}`,
  };
}
