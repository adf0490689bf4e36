import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { Observations } from '../job.ts';

const ENV_FILES = ['.env', '.env.local', '.env.production', '.env.production.local'];
const HEARTBEAT_MS = 250;

/** Notes what goes into a build, and shows the command that it is still under way. */
export function observerPlugin(seen: Observations): Plugin {
  let lastBeatMs = 0;
  return {
    name: 'samesim:observer',
    configResolved({ configFileDependencies, envDir, publicDir }) {
      const envFiles = envDir ? ENV_FILES.map((name) => join(envDir, name)) : [];
      for (const path of [...configFileDependencies, ...envFiles]) seen.inputs.add(path);
      seen.publicFolder = publicDir;
      seen.hasLoadedConfig = true;
    },
    moduleParsed({ id }) {
      seen.inputs.add(id);
      if (performance.now() - lastBeatMs < HEARTBEAT_MS) return;
      lastBeatMs = performance.now();
      process.stdout.write('\n');
    },
  };
}
