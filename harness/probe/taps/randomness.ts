import { replace } from '../ambient.ts';

export type Drawn = number | string;

type Draw = <Value extends Drawn>(name: string, live: Value) => Value;
type Source = (...args: unknown[]) => unknown;

interface NodeRequire {
  (name: 'node:crypto'): object;
  (name: 'node:module'): { syncBuiltinESMExports(): void };
}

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
  const requireModule = (globalThis as unknown as { require?: NodeRequire }).require;
  if (!requireModule) return;
  tap(requireModule('node:crypto'), 'crypto', [
    'randomBytes',
    'randomFillSync',
    'randomInt',
    'randomUUID',
  ]);
  requireModule('node:module').syncBuiltinESMExports();
}

function pass(draw: Draw, name: string, live: unknown): unknown {
  if (!ArrayBuffer.isView(live))
    return typeof live === 'number' || typeof live === 'string' ? draw(name, live) : live;
  const bytes = new Uint8Array(live.buffer, live.byteOffset, live.byteLength);
  bytes.set(draw<string>(name, bytes.join()).split(',').slice(0, bytes.length).map(Number));
  return live;
}
