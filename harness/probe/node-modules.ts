// The probe runs in pages too, so it cannot import Node's modules. Node's host gives it `require`.

/** Undefined off Node. Call it before the scene loads, since a scene can define a `require` of its own. */
export function nodeModule<Exports = object>(name: string): Exports | undefined {
  const { require: load } = globalThis as { require?: (name: string) => unknown };
  return load?.(`node:${name}`) as Exports | undefined;
}

/** Makes named imports see what has been replaced in Node's modules. */
export function updateNamedImports(): void {
  nodeModule<{ syncBuiltinESMExports(): void }>('module')?.syncBuiltinESMExports();
}
