// Taken before the scene can replace them.
const { stringify } = JSON;
const { keys, setPrototypeOf } = Object;
const { isArray } = Array;

/** JSON for plain data, whatever the scene has done to `JSON` or added to the prototypes. */
export function toJson(data: unknown): string {
  // An array inherits from both prototypes. A replacer is no help, since `toJSON` is called before it.
  return stringify('toJSON' in [] ? withoutPrototypes(data) : data);
}

function withoutPrototypes(data: unknown): unknown {
  if (typeof data !== 'object' || data === null) return data;
  const copy = setPrototypeOf(isArray(data) ? [] : {}, null) as Record<string, unknown>;
  for (const key of keys(data))
    copy[key] = withoutPrototypes((data as Record<string, unknown>)[key]);
  return copy;
}
