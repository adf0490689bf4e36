// The tags of an encoded state. docs/reference/fingerprint.md specifies the bytes.

/** Starts a value. */
export const TAG = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  number: 4,
  bigint: 5,
  string: 6,
  symbol: 7,
  newObject: 8,
  knownObject: 9,
  hole: 10,
  ignored: 11,
  unhashable: 12,
} as const;

/** Starts an object's body. */
export const KIND = {
  object: 16,
  array: 17,
  map: 18,
  set: 19,
  bytes: 20,
  date: 21,
  regExp: 22,
  error: 23,
  boxed: 24,
  unhashable: 25,
} as const;

export type Kind = (typeof KIND)[keyof typeof KIND];

/** What these kinds hold outside their fields, as code reads it. */
export const PARTS: Partial<Record<Kind, readonly string[]>> = {
  [KIND.date]: ['getTime()'],
  [KIND.regExp]: ['source', 'flags', 'lastIndex'],
  [KIND.error]: ['name', 'message', 'cause'],
  [KIND.boxed]: ['valueOf()'],
};

/** The state, or an `ignore` pattern, cannot be used. */
export class StateError extends Error {}
