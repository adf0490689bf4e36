import { replace } from '../ambient.ts';
import { nodeModule, updateNamedImports } from '../node-modules.ts';

export type Drawn = number | string;

type Draw = <Value extends Drawn>(name: string, live: Value) => Value;
type Source = (...args: unknown[]) => unknown;

/** Sends every random value through `draw`. Bytes go as text. */
export function replaceRandomness(draw: Draw): void {
  let depth = 0;
  const tap = (owner: object, label: string, names: string[]): void => {
    for (const name of names.filter((candidate) => candidate in owner)) {
      const original = Reflect.get(owner, name) as Source;
      replace(owner, name, (...args: unknown[]) => {
        let live: unknown;
        depth++;
        try {
          live = original.apply(owner, args);
        } finally {
          depth--;
        }
        // One source may be built on another, and a callback form returns nothing.
        return depth > 0 || live === undefined ? live : pass(draw, `${label}.${name}`, live);
      });
    }
  };
  tap(Math, 'Math', ['random']);
  if (typeof crypto === 'object') tap(crypto, 'crypto', ['getRandomValues', 'randomUUID']);
  const nodeCrypto = nodeModule('crypto');
  if (!nodeCrypto) return;
  tap(nodeCrypto, 'crypto', ['randomBytes', 'randomFillSync', 'randomInt', 'randomUUID']);
  updateNamedImports();
}

function pass(draw: Draw, name: string, live: unknown): unknown {
  if (!ArrayBuffer.isView(live))
    return typeof live === 'number' || typeof live === 'string' ? draw(name, live) : live;
  const bytes = new Uint8Array(live.buffer, live.byteOffset, live.byteLength);
  bytes.set(draw<string>(name, bytes.join()).split(',').slice(0, bytes.length).map(Number));
  return live;
}
