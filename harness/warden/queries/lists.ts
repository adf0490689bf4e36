import { groupBy } from '../../system/lists.ts';
import type { Declaration, ProjectIndex, Site } from '../records.ts';
import { summarize, type DeclarationSummary } from './summary.ts';

export type Placed<Found> = Found & {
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
export function listSites<Found extends Site>(
  { declarations, scenes }: ProjectIndex,
  sitesIn: (declaration: Declaration) => Found[],
): Placed<Found>[] {
  const sites = declarations.flatMap((declaration) =>
    sitesIn(declaration).map((site) => ({
      ...site,
      file: declaration.file,
      declaration: declaration.name,
      scenes: scenes.flatMap(({ name, files }) => (files.includes(declaration.file) ? name : [])),
    })),
  );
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
