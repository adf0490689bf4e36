// Starts tsx for a test file that imports TypeScript. It costs half a second, and slows every
// import after it, so the other files go without.
import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';

const imports = importsOf(new URL(test.meta.file), new Set());
if (imports.some((specifier) => /\.ts$|^samesim/.test(specifier))) {
  // It has a hundred files, which load in a third of the time before tsx is there.
  if (imports.includes('execa')) await import('execa');
  await import('tsx');
}

/** What a file imports, directly or through its helpers. */
function importsOf(url, seen) {
  if (seen.has(url.href) || url.pathname.includes('/dist/')) return [];
  seen.add(url.href);
  // Scenes that a test holds as text import files that are not there.
  const source = existsSync(url) ? readFileSync(url, 'utf8') : '';
  const found = source.matchAll(/(?:^import |from |import\()['`]([^'`]+)['`]/gm);
  return [...found].flatMap(([, specifier]) =>
    /^\..*\.js$/.test(specifier) ? importsOf(new URL(specifier, url), seen) : specifier,
  );
}
