/** Where a value lies, for errors, and the objects around it, to find cycles. */
interface Place {
  step: number;
  path: string;
  ancestors: readonly object[];
}

/**
 * JSON that parses back to `snapshot` exactly. JSON.stringify would drop or change what it cannot
 * carry, and say nothing.
 */
export function exactJson(snapshot: unknown, step: number): string {
  return write(snapshot, { step, path: 'snapshot', ancestors: [] });
}

function write(value: unknown, place: Place): string {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return JSON.stringify(value);
    case 'number':
      if (!Number.isFinite(value))
        throw refusal(place, `is ${value}`, 'Record a finite number, or null.');
      return Object.is(value, -0) ? '-0' : String(value);
    case 'object':
      return value === null ? 'null' : writeContainer(value, place);
    case 'bigint':
      throw refusal(
        place,
        `is the bigint ${value}n`,
        'Record it as a string, and read it with BigInt().',
      );
    case 'undefined':
      throw refusal(place, 'is undefined', 'Record null.');
    case 'function':
    case 'symbol':
      throw refusal(place, `is a ${typeof value}`, 'Record a string that names it.');
  }
}

function writeContainer(value: object, place: Place): string {
  if (place.ancestors.includes(value))
    throw refusal(place, 'is an object that contains itself', 'Record an id in its place.');
  if (!isPlain(value))
    throw refusal(
      place,
      `is an instance of ${className(value)}`,
      'Copy its contents to a plain object or array.',
    );
  const ancestors = [...place.ancestors, value];
  const child = (key: string | number): string =>
    write((value as Record<string, unknown>)[key], {
      step: place.step,
      path: place.path + accessor(key),
      ancestors,
    });

  const symbol = Object.getOwnPropertySymbols(value).find((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
  if (symbol) throw refusal(place, `has the key ${String(symbol)}`, 'Use a string as the key.');
  const keys = Object.keys(value);
  if (!Array.isArray(value))
    return `{${keys.map((key) => `${JSON.stringify(key)}:${child(key)}`).join()}}`;

  // Array.from visits holes too, which are refused as undefined. Any key after the indices is then
  // a named one.
  const items = Array.from(value, (_, index) => child(index));
  const named = keys[items.length];
  if (named !== undefined)
    throw refusal(
      place,
      `is an array with the property ${JSON.stringify(named)}`,
      'Put both in an object.',
    );
  return `[${items.join()}]`;
}

/** Goes by the prototype's shape, because an iframe has an Object and an Array of its own. */
function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (Array.isArray(value)) return Array.isArray(prototype);
  return (
    prototype === null ||
    (Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf'))
  );
}

function className(value: object): string {
  const name = (value as { constructor?: { name?: string } }).constructor?.name;
  return name && name !== 'Object' ? name : 'a custom prototype';
}

function accessor(key: string | number): string {
  return typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key)
    ? `.${key}`
    : `[${JSON.stringify(key)}]`;
}

function refusal({ step, path }: Place, problem: string, fix: string): TypeError {
  return new TypeError(
    `Cannot record step ${step}: ${path} ${problem}, which JSON cannot carry. ${fix}`,
  );
}
