import * as z from 'zod/mini';
import { UsageError } from '../../harness/contract/errors.ts';
import type { CreatePlatform } from '../../harness/contract/platform.ts';
import { quoteForShell, type Command } from '../../harness/system/command.ts';
import { parseSettings } from '../shared/settings.ts';
import { LOCAL_CAPABILITIES, localConnection, NODE_TARGETS, ownIdentity } from './connection.ts';

const text = z.string().check(z.minLength(1));
const words = z.pipe(z.array(text).check(z.minLength(1)), z.tuple([text], text));
const SETTINGS = { path: z.optional(text), prefix: z.optional(words), emulated: z.optional(text) };

const createNode: CreatePlatform = (name, settings, projectRoot) => {
  const { path, prefix, emulated } = parseSettings(name, SETTINGS, settings);
  const refuse = (reason: string): never => {
    throw new UsageError(`The config's platformSettings.${name} ${reason}`);
  };
  if (name === 'node') {
    const [key] = Object.keys(settings);
    if (key)
      refuse(
        `has "${key}", but node is always the Node that runs samesim. Give the entry another name, and "kind": "node".`,
      );
    return {
      name,
      targets: NODE_TARGETS,
      capabilities: LOCAL_CAPABILITIES,
      open: () => Promise.resolve(localConnection([process.execPath], ownIdentity(name))),
    };
  }
  if (prefix) {
    if (path && quoteForShell(path) !== path)
      refuse(
        `has the path ${JSON.stringify(path)}, which a shell behind the prefix would misread. Link it to a plain name.`,
      );
    return {
      name,
      targets: NODE_TARGETS,
      capabilities: ['jit'],
      async open({ signal }) {
        const { openThroughPrefix } = await import('../shared/prefix/connection.ts');
        return openThroughPrefix(
          { name, prefix, path: path ?? 'node', emulated, projectRoot },
          signal,
        );
      },
    };
  }
  if (!path) refuse('needs a "path" or a "prefix". Without one it would only be node again.');
  return {
    name,
    targets: NODE_TARGETS,
    capabilities: LOCAL_CAPABILITIES,
    async open(context) {
      const { signal, tempFolder: cwd } = context;
      const [{ findExecutable }, { identifyRuntime }] = await Promise.all([
        import('../../harness/system/find-executable.ts'),
        import('./identify.ts'),
      ]);
      const remedy = `Point platformSettings.${name}.path at a Node executable.`;
      const command: Command = [
        findExecutable({ title: 'Node', configured: path, projectRoot, candidates: [], remedy }),
      ];
      // A version manager's shim chooses by folder, so it is asked in the one where runs start.
      const { title, identity } = await identifyRuntime(name, { command, cwd, remedy }, signal);
      if (title === 'Node') return localConnection(command, { ...identity, emulated });
      const { default: create } = await (title === 'Bun'
        ? import('../bun/index.ts')
        : import('../deno/index.ts'));
      const connection = await create(name, { path }, projectRoot).open(context);
      return { ...connection, identity: { ...connection.identity, emulated } };
    },
  };
};

export default createNode;
