import { createRequire } from 'node:module';
import type TS from 'typescript';
import { UsageError } from '../../contract/errors.ts';
import { findPeer } from '../peer.ts';

export type TypeScript = typeof TS;

/** Later ones are native programs, without the API that reads the code here. */
const MAJORS = [5, 6];
const INSTALL = 'Run `npm install --save-dev typescript@6.0`.';
/** The other way round, npm would make `tsc` the older one. */
const INSTALL_BESIDE =
  'Keep it as `tsc` and add the API of 6: `npm install --save-dev @typescript/native@npm:typescript@7 typescript@npm:@typescript/typescript6`.';

/** Loading takes longer than an answer from the cache does, so it is left to the caller. */
export function findTypeScript(root: string): { version: string; load: () => TypeScript } {
  const peer = findPeer(root, 'typescript');
  if (!peer)
    throw new UsageError(
      `The index reads JavaScript and TypeScript with the project's own TypeScript, which is not installed. ${INSTALL}`,
    );
  const { folder, version } = peer;
  const major = parseInt(version);
  if (!MAJORS.includes(major))
    throw new UsageError(
      `This project has TypeScript ${version}, and the index needs the API of ${MAJORS.join(' or ')}. ${major === 7 ? INSTALL_BESIDE : INSTALL}`,
    );
  return { version, load: () => createRequire(import.meta.url)(folder) as TypeScript };
}
