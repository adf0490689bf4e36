import { KIND, type Kind } from './format.ts';

/** By name too, for objects from another realm. */
const BUILT_INS: [name: string, kind: Kind][] = [
  ['Map', KIND.map],
  ['Set', KIND.set],
  ['ArrayBuffer', KIND.bytes],
  ['SharedArrayBuffer', KIND.bytes],
  ['Date', KIND.date],
  ['RegExp', KIND.regExp],
  ['Error', KIND.error],
  ['Number', KIND.boxed],
  ['String', KIND.boxed],
  ['Boolean', KIND.boxed],
  ['BigInt', KIND.boxed],
  ['Symbol', KIND.boxed],
  ['Promise', KIND.unhashable],
  ['WeakMap', KIND.unhashable],
  ['WeakSet', KIND.unhashable],
  ['WeakRef', KIND.unhashable],
  ['FinalizationRegistry', KIND.unhashable],
];

/** For anything but arrays and views. It is slow, and the same for all objects of a prototype. */
export function kindOf(object: object): Kind {
  if (object === globalThis || isDomNode(object)) return KIND.unhashable;
  const tag = tagOf(object);
  const builtIn = BUILT_INS.find(([name]) => {
    const type: unknown = Reflect.get(globalThis, name);
    return name === tag || (typeof type === 'function' && object instanceof type);
  });
  return builtIn?.[1] ?? KIND.object;
}

/** Such as `Float32Array`. Unlike a class's name, it survives a minifier. */
export function tagOf(object: object): string {
  return Object.prototype.toString.call(object).slice('[object '.length, -1);
}

/** True for `Object.prototype`, of any realm, and for none. */
export function isPlainPrototype(prototype: unknown): boolean {
  return (
    prototype === null ||
    (Object.getPrototypeOf(prototype) === null &&
      Object.hasOwn(prototype as object, 'isPrototypeOf'))
  );
}

export function isDetached(buffer: ArrayBufferLike): boolean {
  try {
    new Uint8Array(buffer);
    return false;
  } catch {
    return true;
  }
}

function isDomNode(object: object): boolean {
  return 'nodeType' in object && 'ownerDocument' in object && 'cloneNode' in object;
}
