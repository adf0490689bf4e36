import * as z from 'zod/mini';
import type { ModuleArtifact } from '../../harness/contract/artifact.ts';
import type { Connection, CreatePlatform } from '../../harness/contract/platform.ts';
import { cleanEnvironment, DEFAULT_LOCALE } from '../../harness/system/environment.ts';
import { hostScript } from '../../harness/system/installation.ts';
import { runProcess } from '../shared/process/run-process.ts';
import { parseSettings } from '../shared/settings.ts';
import { findJsc } from './find.ts';
import type { JscJob } from './host.ts';
import { identifyJsc } from './identify.ts';

const createJsc: CreatePlatform = (name, settings, projectRoot) => {
  const { path } = parseSettings(name, { path: z.optional(z.string()) }, settings);
  return {
    name,
    targets: ['browser', 'emscripten', 'wasm32'],
    capabilities: [],
    async open({ signal }) {
      const file = findJsc(path, projectRoot);
      // With no locale variable jsc takes en-US. It would refuse one that the system has not installed.
      const env = cleanEnvironment({ TZ: DEFAULT_LOCALE.timeZone });
      return {
        identity: await identifyJsc(name, file, env, signal),
        run: runOn(file, env),
        close: () => Promise.resolve(),
      };
    },
  };
};

export default createJsc;

function runOn(file: string, env: Record<string, string>): Connection<ModuleArtifact>['run'] {
  return async ({ artifact: { folder, entry, files }, ...request }, channel) => {
    const job: JscJob = { folder, entry, files, request };
    // The shell reads its input as Latin-1.
    const input = JSON.stringify(job).replace(
      /[^ -~]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    let isUnderWay = false;
    await runProcess(
      {
        command: [file, '-m', hostScript('jsc')],
        cwd: folder,
        env,
        input: `${input}\n`,
        onMessage(type) {
          isUnderWay = type === 'progress' || type === 'loaded';
        },
      },
      channel,
    );
    // The shell leaves without a word when it has nothing more to do.
    if (isUnderWay && !channel.signal.aborted)
      throw new Error('the scene hangs: it waits for a promise that nothing is left to resolve');
  };
}
