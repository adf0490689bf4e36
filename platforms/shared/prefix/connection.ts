import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModuleArtifact } from '../../../harness/contract/artifact.ts';
import { PlatformError } from '../../../harness/contract/errors.ts';
import type { Connection } from '../../../harness/contract/platform.ts';
import { MESSAGE_MARK } from '../../../harness/contract/run.ts';
import { quoteForUser, type Command } from '../../../harness/system/command.ts';
import { withDeadline } from '../../../harness/system/deadline.ts';
import { messageOf } from '../../../harness/system/errors.ts';
import { hostScript } from '../../../harness/system/installation.ts';
import { nodeFlags } from '../../node/connection.ts';
import { identifyNode } from '../../node/identify.ts';
import { ask } from '../process/ask.ts';
import { runProcess } from '../process/run-process.ts';
import { clientEnvironment, emulatorIn } from './client.ts';
import { pack } from './payload.ts';

const SWEEP_DEADLINE_MS = 10_000;

export interface PrefixSettings {
  name: string;
  prefix: Command;
  /** Node, as the other side knows it. */
  path: string;
  emulated: string | undefined;
  projectRoot: string;
}

/** Runs on a Node behind a command such as ssh. All that a run needs goes over standard input. */
export async function openThroughPrefix(
  { name, prefix, path, emulated, projectRoot: cwd }: PrefixSettings,
  signal: AbortSignal,
): Promise<Connection<ModuleArtifact>> {
  const command: Command = [...prefix, path];
  const env = clientEnvironment();
  const typed = command.map(quoteForUser).join(' ');
  // The echo of cmd.exe would keep the quotes.
  const echo =
    process.platform === 'win32' ? `node -p "'console.log(1)'"` : 'echo "console.log(1)"';
  const remedy = `Check that \`${echo} | ${typed} -\` prints 1 and asks nothing. Docker needs -i for that.`;
  const identity = await identifyNode(name, { command, cwd, env, remedy }, signal);

  /** A process that was killed outright could not remove its folder. */
  const sweep = async (folderName: string): Promise<void> => {
    const folder = `require('node:path').join(require('node:os').tmpdir(), '${folderName}')`;
    const input = `require('node:fs').rmSync(${folder}, { recursive: true, force: true }); console.log('${MESSAGE_MARK}{}');`;
    await withDeadline({ timeoutMs: SWEEP_DEADLINE_MS }, (deadline) =>
      ask({ command: [...command, '-'], cwd, env, input, title: 'Node', remedy }, deadline),
    );
  };
  return {
    identity: { ...identity, emulated: emulated ?? emulatorIn(prefix) },
    async run({ artifact, ...request }, channel) {
      const folderName = `samesim-${randomUUID()}`;
      const { input, flags } = await pack({
        folderName,
        entry: artifact.entry,
        request,
        files: await readFiles(artifact),
      });
      let hasStarted = false;
      const onMessage = (): void => {
        hasStarted = true;
      };
      try {
        await runProcess(
          {
            command: [...command, ...nodeFlags(request), ...flags],
            cwd,
            env,
            input,
            stopsAtEndOfInput: true,
            onMessage,
          },
          channel,
        );
      } catch (error) {
        const isReachable = await sweep(folderName).then(
          () => true,
          () => false,
        );
        if (isReachable && hasStarted) throw error;
        throw new PlatformError(
          `${prefix[0]} ${hasStarted ? 'lost the other side' : 'did not start the run'}: ${messageOf(error)}`,
          remedy,
        );
      }
      // Windows does not let a stopped run remove the folder that it is in.
      if (identity.os === 'win32' && channel.signal.aborted)
        await sweep(folderName).catch(() => undefined);
    },
    close: () => Promise.resolve(),
  };
}

async function readFiles({ folder, files }: ModuleArtifact): Promise<Record<string, string>> {
  const read = async (file: string, path = join(folder, file)): Promise<[string, string]> => [
    file,
    await readFile(path, 'base64'),
  ];
  const reads = [read('samesim-host.mjs', hostScript('node')), ...files.map((file) => read(file))];
  return Object.fromEntries(await Promise.all(reads));
}
