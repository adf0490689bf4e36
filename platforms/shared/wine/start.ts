import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { PlatformContext } from '../../../harness/contract/platform.ts';
import { withDeadline } from '../../../harness/system/deadline.ts';
import { cleanEnvironment } from '../../../harness/system/environment.ts';
import { windowsCache } from './cache.ts';
import { findWine, INSTALL_WINDOWS, wineVariables } from './find.ts';

/** A newer Wine first updates the prefix. */
const START_DEADLINE_MS = 300_000;

export interface Wine {
  /** Runs the Windows program that follows it, given `env`. */
  file: string;
  env: Record<string, string>;
  /** Such as `8.0`. */
  version: string;
}

/** Starts Wine in samesim's own prefix, once for the session. */
export function startWine({ once, signal }: PlatformContext): Promise<Wine> {
  const file = findWine();
  const { prefix } = windowsCache();
  if (!existsSync(prefix))
    throw new PlatformError(`there is no Wine prefix at ${prefix}`, INSTALL_WINDOWS);
  return once('wine', async () => {
    const env = wineVariables(prefix);
    const { stdout } = await execa(file, ['--version'], {
      env,
      stdin: 'ignore',
      reject: false,
      cancelSignal: signal,
    });
    const version = /^wine-([\w.-]+)/.exec(stdout ?? '')?.[1];
    if (version === undefined)
      throw new PlatformError(`${file} does not answer as Wine does`, INSTALL_WINDOWS);
    await keepRunning(file, env, signal);
    return { file, env, version };
  });
}

/**
 * Wine's services take seconds to start, keep the pipes of the program that started them, and stop when
 * no program is left. So an idle cmd.exe starts them. It ends with its input, however samesim ends.
 */
async function keepRunning(
  file: string,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const idler = spawn(file, ['cmd'], { cwd: '/', env: cleanEnvironment(env), detached: true });
  idler.unref();
  signal.addEventListener('abort', () => idler.stdio.forEach((pipe) => pipe?.destroy()));
  let stderr = '';
  idler.stderr.on('data', (bytes: Buffer) => (stderr = `${stderr}${bytes.toString()}`.slice(-300)));
  const failure = (reason: string): PlatformError =>
    new PlatformError(
      `Wine did not start: ${reason}`,
      `Delete ${env.WINEPREFIX}. Then run \`npx samesim install windows\`.`,
    );
  await withDeadline(
    { signal, timeoutMs: START_DEADLINE_MS, timeoutError: failure('it stays silent') },
    () =>
      new Promise((resolve, reject) => {
        idler.stdout.on('data', resolve);
        idler.on('error', reject);
        idler.on('exit', (code) => reject(failure(stderr.trim() || `it exited with code ${code}`)));
      }),
  );
}
