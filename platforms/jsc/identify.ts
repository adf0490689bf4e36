import { createHash } from 'node:crypto';
import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { MESSAGE_MARK } from '../../harness/contract/run.ts';
import type { Identity } from '../../harness/contract/platform.ts';
import { ask } from '../shared/process/ask.ts';
import { IS_X86, localArch } from '../shared/process/cpu.ts';
import { INSTALL_JSC } from './find.ts';

/** Other shells have `print` too, and none of them has `describeArray`. */
const SCRIPT = `describeArray; print(${JSON.stringify(MESSAGE_MARK)} + JSON.stringify({ isX86: ${IS_X86} }));`;

export async function identifyJsc(
  platform: string,
  file: string,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<Identity> {
  const [{ isX86 }, version] = await Promise.all([
    ask<{ isX86: boolean }>(
      { command: [file, '-e', SCRIPT], env, title: 'jsc', remedy: INSTALL_JSC },
      signal,
    ),
    realpath(file).then(versionOf),
  ]);
  return {
    platform,
    os: process.platform,
    arch: localArch(isX86),
    runtime: `JavaScriptCore ${version}`,
  };
}

/** The shell cannot say its version. Its package or framework can, and failing that its bytes tell one build from another. */
async function versionOf(file: string): Promise<string> {
  const output = async (program: string, ...args: string[]): Promise<string> => {
    const { failed, stdout } = await execa(program, args, { reject: false, stdin: 'ignore' });
    return failed ? '' : stdout;
  };
  const debianVersion = async (): Promise<string> => {
    const [owner] = (await output('dpkg-query', '--search', file)).split(': ');
    return owner
      ? output('dpkg-query', '--show', '--showformat=${source:Upstream-Version}', owner)
      : '';
  };
  const plist = join(file, '../../Resources/Info.plist');
  const version =
    process.platform === 'darwin'
      ? await output('plutil', '-extract', 'CFBundleVersion', 'raw', plist)
      : await debianVersion();
  if (version) return version;
  const bytes = await readFile(file);
  return `build ${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}`;
}
