import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { CreatePlatform, Identity } from '../../harness/contract/platform.ts';
import type { Command } from '../../harness/system/command.ts';
import { hostScript } from '../../harness/system/installation.ts';
import { underWine } from '../../harness/system/wine.ts';
import { localConnection, NODE_TARGETS, ownIdentity } from '../node/connection.ts';
import { identifyNode } from '../node/identify.ts';
import { parseSettings } from '../shared/settings.ts';
import { windowsCache } from '../shared/wine/cache.ts';
import { INSTALL_WINDOWS, IS_WIN64 } from '../shared/wine/find.ts';
import { WINDOWS_INSTALLER } from '../shared/wine/installer.ts';
import { startWine } from '../shared/wine/start.ts';

const CORRECT_PATH =
  'Point its path in platformSettings at the node.exe of Node 20.19 or later, for x64. Node 24 needs Wine 10.';

const createNodeWin64: CreatePlatform = (name, settings, projectRoot) => {
  const { path } = parseSettings(
    name,
    { path: z.optional(z.string().check(z.minLength(1))) },
    settings,
  );
  return {
    name,
    targets: NODE_TARGETS,
    installer: WINDOWS_INSTALLER,
    capabilities: ['jit'],
    async open(context) {
      if (IS_WIN64 && !path) return localConnection([process.execPath], ownIdentity(name));
      const wine = IS_WIN64 ? undefined : await startWine(context);
      const node = path ? resolve(projectRoot, path) : join(windowsCache().node, 'node.exe');
      const remedy = path ? CORRECT_PATH : INSTALL_WINDOWS;
      if (!existsSync(node)) throw new PlatformError(`there is no Node at ${node}`, remedy);
      const variables = Object.entries(wine?.env ?? {}).map((entry) => entry.join('='));
      const command: Command = wine
        ? ['env', ...variables, wine.file, node, '--require', hostScript('wine')]
        : [node];
      const question = { command, cwd: context.tempFolder, remedy };
      const identity = confirmWin64(await identifyNode(name, question, context.signal));
      const runtime = wine ? underWine(identity.runtime, wine.version) : identity.runtime;
      return localConnection(command, { ...identity, runtime });
    },
  };
};

export default createNodeWin64;

function confirmWin64(identity: Identity): Identity {
  const { runtime, os, arch } = identity;
  if (os === 'win32' && arch === 'x64') return identity;
  throw new PlatformError(`${runtime} ran as ${os} ${arch}, and not as win32 x64`, CORRECT_PATH);
}
