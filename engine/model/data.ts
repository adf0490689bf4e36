/** A thing's identity, from the spawn counter. */
export type Id = number & { readonly brand: 'Id' };

/** What a thing's state and a signal may hold. There is no `number`: integers are bigints, and fractions are Fixed. */
export type Data =
  | bigint
  | boolean
  | string
  | null
  | Id
  | readonly Data[]
  | { readonly [key: string]: Data | undefined };

/** The id that is handed out `count` spawns after `id`. */
export function idAfter(id: Id, count: number | bigint): Id {
  return (id + Number(count)) as Id;
}

/** Freezes data all the way down, so that a view cannot be written through. Parts that are already frozen cost nothing. */
export function sealed<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  for (const key in value) sealed(value[key]);
  return Object.freeze(value);
}
