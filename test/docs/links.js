import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true });

/** The links and images of a page that lead to no file, or to no heading in it. Web addresses are not fetched. */
export function findBrokenLinks(page) {
  return linksOf(page).filter((link) => {
    const [path, anchor] = decodeURI(link).split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) return true;
    return anchor !== undefined && !(target.endsWith('.md') && anchorsOf(target).includes(anchor));
  });
}

function linksOf(page) {
  // Rendered, a link is the same whether it was written in Markdown or in HTML.
  const html = markdown.render(readFileSync(page, 'utf8'));
  return [...html.matchAll(/<(?:a|img) [^>]*?\b(?:href|src)="([^"]*)"/g)]
    .map(([, link]) => link)
    .filter((link) => !/^https?:/.test(link));
}

/** As GitHub names them: a repeated heading gets a number. */
function anchorsOf(page) {
  const tokens = markdown.parse(readFileSync(page, 'utf8'), {});
  const names = tokens
    .filter((_, index) => tokens[index - 1]?.type === 'heading_open')
    .map(({ children }) => children.map(({ content }) => content).join(''))
    .map((heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ''))
    .map((words) => words.replaceAll(' ', '-'));
  return names.map((name, index) => {
    const repeats = names.slice(0, index).filter((earlier) => earlier === name).length;
    return repeats === 0 ? name : `${name}-${repeats}`;
  });
}
