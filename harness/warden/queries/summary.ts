import type { Declaration } from '../records.ts';

/** What a list of declarations says of each. */
export type DeclarationSummary = Pick<
  Declaration,
  'id' | 'kind' | 'name' | 'aliases' | 'file' | 'line' | 'exported' | 'signature' | 'doc'
>;

export function summarize(declaration: Declaration): DeclarationSummary {
  const { id, kind, name, aliases, file, line, exported, signature, doc } = declaration;
  return { id, kind, name, aliases, file, line, exported, signature, doc };
}

/** `step` and `World.step` both name `World.step`. */
export function hasName({ name, aliases }: Declaration, wanted: string): boolean {
  return [name, ...aliases].some((one) => `.${one}`.endsWith(`.${wanted}`));
}
