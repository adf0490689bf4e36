import { groupBy } from '../../system/lists.ts';
import type { Declaration, ProjectIndex } from '../records.ts';
import { summarize, type DeclarationSummary } from './summary.ts';

export type Placed<Site> = Site & {
  file: string;
  /** The name of the one that it is in, or '' outside any. */
  declaration: string;
  /** Those that reach its file. */
  scenes: string[];
};

export interface Tag {
  name: string;
  declarations: DeclarationSummary[];
}

/** Every hole, debt or probe, in the order of files and lines. */
export function listSites<Key extends 'holes' | 'debts' | 'probes'>(
  { declarations, scenes }: ProjectIndex,
  key: Key,
): Placed<Declaration[Key][number]>[] {
  const sites = declarations.flatMap((declaration) => {
    const { file, name } = declaration;
    return declaration[key].map((site: Declaration[Key][number]) => ({
      file,
      ...site,
      declaration: name,
      scenes: scenes.filter(({ files }) => files.includes(file)).map((scene) => scene.name),
    }));
  });
  return groupBy(sites, ({ file }) => file).flatMap((same) => same.sort((a, b) => a.line - b.line));
}

/** In order of name. With `wanted`, that tag alone. */
export function listTags(declarations: readonly Declaration[], wanted?: string): Tag[] {
  const names = new Set(declarations.flatMap(({ tags }) => tags));
  return (wanted === undefined ? [...names].sort() : [wanted]).map((name) => ({
    name,
    declarations: declarations.filter(({ tags }) => tags.includes(name)).map(summarize),
  }));
}
