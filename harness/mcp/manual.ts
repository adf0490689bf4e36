// The manual that is installed with samesim, by page and section.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MiniSearch from 'minisearch';
import { globSync } from 'tinyglobby';
import { UsageError } from '../contract/errors.ts';
import { packageFolder } from '../system/installation.ts';
import { suggest } from '../system/spelling.ts';
import { stem } from '../warden/queries/stem.ts';

const FOLDER = join(packageFolder, 'docs');
const RESULTS = 8;
const EXCERPT_LENGTH = 300;

/** A block of code comes first, so that a `#` comment in it is no heading. */
const CODE_OR_HEADING = /^```[^]*?^```|^#+ (?<heading>.+)$/gm;

interface Section {
  page: string;
  section: string;
  text: string;
}

export function searchManual(query: string): { page: string; section: string; excerpt: string }[] {
  const sections = listPages().flatMap((page) => readSections(page));
  const index = new MiniSearch({ fields: ['page', 'section', 'text'], processTerm: stem });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  const results = index.search(query, { prefix: true, boost: { page: 2, section: 2 } });
  return results.slice(0, RESULTS).flatMap(({ id, terms }) => {
    const found = sections[id as number];
    return found
      ? { page: found.page, section: found.section, excerpt: excerpt(found.text, terms) }
      : [];
  });
}

export function readManual(name: string, heading?: string): { page: string; text: string } {
  const pages = listPages();
  const page = name.replace(/^docs\/|\.md$/g, '');
  if (!pages.includes(page))
    throw new UsageError(`The manual has no page ${JSON.stringify(name)}. ${suggest(page, pages)}`);
  const all = readSections(page);
  const wanted = heading === undefined ? all : all.filter(({ section }) => section === heading);
  if (heading !== undefined && wanted.length === 0) {
    const headings = all.map(({ section }) => section);
    throw new UsageError(
      `${page} has no section ${JSON.stringify(heading)}. ${suggest(heading, headings)}`,
    );
  }
  return { page, text: wanted.map(({ text }) => text).join('') };
}

function listPages(): string[] {
  return globSync('**/*.md', { cwd: FOLDER })
    .map((file) => file.slice(0, -'.md'.length))
    .sort();
}

function readSections(page: string): Section[] {
  const text = readFileSync(join(FOLDER, `${page}.md`), 'utf8');
  const starts = [...text.matchAll(CODE_OR_HEADING)].flatMap(({ groups, index }) =>
    groups?.heading ? { section: groups.heading, index } : [],
  );
  return starts.map(({ section, index }, number) => ({
    page,
    section,
    text: text.slice(index, starts[number + 1]?.index),
  }));
}

/** From the line that holds the most of the terms. */
function excerpt(text: string, terms: string[]): string {
  const lines = text.split('\n').slice(1).filter(Boolean);
  const counts = lines.map(
    (line) => terms.filter((term) => line.toLowerCase().includes(term)).length,
  );
  return lines
    .slice(counts.indexOf(Math.max(...counts)))
    .join('\n')
    .slice(0, EXCERPT_LENGTH);
}
