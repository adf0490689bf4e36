// The bytes of a state written a second time, from docs/reference/fingerprint.md alone.
import { types } from 'node:util';

const u32 = (count) => Buffer.from(Uint32Array.of(count).buffer);
const text = (string) => [u32(string.length), Buffer.from(string, 'utf16le')];
const NANS = { Float32Array: '0000c07f', Float64Array: '000000000000f87f' };

export function stateBytes(state) {
  const objects = new Map();

  function value(item) {
    if (item === undefined) return 0;
    if (item === null) return 1;
    switch (typeof item) {
      case 'boolean':
        return item ? 3 : 2;
      case 'number':
        return [4, elements(Float64Array.of(item))];
      case 'bigint':
        return [5, text(`${item}`)];
      case 'string':
        return [6, text(item)];
      case 'symbol':
        return item.description ? [7, text(item.description)] : 12;
      case 'function':
        return 12;
    }
    if (objects.has(item)) return [9, u32(objects.get(item))];
    objects.set(item, objects.size);
    return 8;
  }

  function fields(object, keys = Object.keys(object)) {
    keys.sort();
    return [u32(keys.length), keys.map(text), keys.map((key) => value(object[key]))];
  }

  function body(object) {
    if (types.isPromise(object) || types.isWeakMap(object) || types.isWeakSet(object)) return 25;
    if (Array.isArray(object)) {
      const items = Array.from(object, (item, index) => (index in object ? value(item) : 10));
      const keys = object.constructor === Array ? [] : Object.keys(object);
      const named = keys.filter((key) => !/^\d+$/.test(key));
      return [17, u32(object.length), items, fields(object, named)];
    }
    if (types.isAnyArrayBuffer(object))
      return [20, text('ArrayBuffer'), u32(object.byteLength), Buffer.from(object), u32(0)];
    if (ArrayBuffer.isView(object)) {
      const type = text(object[Symbol.toStringTag]);
      return [20, type, u32(object.byteLength), elements(object), u32(0)];
    }
    return [contents(object), fields(object)];
  }

  function contents(object) {
    if (types.isMap(object)) return [18, u32(object.size), [...object].flat().map(value)];
    if (types.isSet(object)) return [19, u32(object.size), [...object].map(value)];
    if (types.isDate(object)) return [21, value(object.getTime())];
    if (types.isRegExp(object))
      return [22, [object.source, object.flags, object.lastIndex].map(value)];
    if (types.isNativeError(object))
      return [23, [object.name, object.message, object.cause].map(value)];
    return types.isBoxedPrimitive(object) ? [24, value(object.valueOf())] : 16;
  }

  const pieces = [value(state)];
  for (const object of objects.keys()) pieces.push(body(object));
  return Buffer.concat(
    pieces.flat(Infinity).map((piece) => (typeof piece === 'number' ? Buffer.of(piece) : piece)),
  );
}

function elements(view) {
  const bytes = Buffer.from(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  const nan = NANS[view[Symbol.toStringTag]];
  for (let index = 0; nan && index < view.length; index++)
    if (Number.isNaN(view[index])) bytes.write(nan, (index * nan.length) / 2, 'hex');
  return bytes;
}
