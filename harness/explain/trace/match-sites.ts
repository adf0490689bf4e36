// Finds the same expressions in two builds, by their places in the sources.
import { diffArrays } from 'diff';
import type { StackFrame } from '../../build/source-map.ts';
import { mapPair, type Pair } from '../explanation.ts';
import type { Program } from './program.ts';
import { isPathSite, type Site } from './sites.ts';
import { nameOf } from './syntax.ts';

/** A library that was rewritten would take minutes to compare. */
const MOST_CHANGED_LINES = 5000;

/** For each line of a file: a label that the other side's line shares, or all the lines of its hunk. */
type LineLabels = { label: number; isChanged: boolean }[];

export function matchSites(programs: Pair<Program>): Pair<Site>[] {
  const sitesOf = ({ scripts }: Program): Site[] => scripts.flatMap(({ sites }) => sites);
  if (programs[0] === programs[1]) return sitesOf(programs[0]).map((site) => [site, site]);

  const placed = mapPair(programs, (program) =>
    sitesOf(program).flatMap((site) => {
      // Two builds may take other paths to one result.
      const place = !isPathSite(site) && program.placeOf(site);
      return place ? [{ site, place }] : [];
    }),
  );
  const labels = labelFiles(
    programs,
    mapPair(placed, (all) => all.map(({ place }) => place)),
  );
  const [ours, theirs] = mapPair(placed, (all, side) => {
    const byKey = new Map<string, Site>();
    const counts = new Map<string, number>();
    for (const { site, place } of all) {
      const line = labels.get(place.file)?.[side][place.line - 1];
      if (!line) continue;
      // In a changed line the columns have moved.
      const within = line.isChanged ? `${site.node.type} ${nameOf(site.node)}` : place.column;
      const key = `${place.file}:${line.label}:${within}:${site.kind}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      byKey.set(`${key}:${counts.get(key)}`, site);
    }
    return byKey;
  });
  return [...ours].flatMap(([key, site]): Pair<Site>[] => {
    const twin = theirs.get(key);
    return twin ? [[site, twin]] : [];
  });
}

function labelFiles(
  programs: Pair<Program>,
  places: Pair<StackFrame[]>,
): Map<string, Pair<LineLabels>> {
  const [ours, theirs] = mapPair(places, (all) => new Map(all.map((place) => [place.file, place])));
  const labels = new Map<string, Pair<LineLabels>>();
  for (const [file, place] of ours) {
    const twin = theirs.get(file);
    if (twin) labels.set(file, labelLines(programs[0].linesOf(place), programs[1].linesOf(twin)));
  }
  return labels;
}

function labelLines(ours: string[], theirs: string[]): Pair<LineLabels> {
  const labels: Pair<LineLabels> = [[], []];
  let label = 0;
  const changes = diffArrays(ours, theirs, { maxEditLength: MOST_CHANGED_LINES }) ?? [];
  for (const { added, removed, count } of changes) {
    const isChanged = added || removed;
    for (let line = 0; line < count; line++) {
      const entry = { label: isChanged ? -1 - label : ++label, isChanged };
      if (!added) labels[0].push(entry);
      if (!removed) labels[1].push(entry);
    }
  }
  return labels;
}
