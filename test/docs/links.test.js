import { join } from 'node:path';
import test from 'ava';
import { globSync } from 'tinyglobby';
import { createProject, repository } from '../support/project.js';
import { findBrokenLinks } from './links.js';

test('every link in the README and the manual leads to a file, and to its heading', (t) => {
  const pages = globSync(['README.md', 'docs/**/*.md'], { cwd: repository });
  t.true(pages.includes('docs/tutorial.md'));
  const broken = pages.flatMap((page) =>
    findBrokenLinks(join(repository, page)).map((link) => `${page}: ${link}`),
  );
  t.deepEqual(broken, []);
});

test('a missing file, image or heading is found', (t) => {
  const project = createProject(t, {
    'other.md': "# `time: 'virtual'`\n\n## Limits\n\n## Limits\n\n```\n# Code\n```\n",
    'page.md': `# Top
[](#top) [](other.md#time-virtual) [](other.md#limits-1) [](.) [](https://example.invalid/#a) \`[](code.md)\`

| [](gone.md) | ![](gone.png) | <img alt="" src="gone.svg"> |
| --- | --- | --- |
| [](#limits) | [](other.md#limits-2) | [](other.md#code) |
`,
  });
  t.deepEqual(findBrokenLinks(project.path('page.md')), [
    'gone.md',
    'gone.png',
    'gone.svg',
    '#limits',
    'other.md#limits-2',
    'other.md#code',
  ]);
});
