import test from 'ava';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { formatMarkdown } from '../../harness/report/markdown.ts';
import { visible } from '../../harness/report/words.ts';
import { listed } from '../support/system.js';
import { evidence, everyVerdict, MARKED_UP, markedUpReport, reportOf, run } from './support.js';

const parser = new MarkdownIt({ html: true, linkify: true });

function tokensOf(report) {
  return parser.parse(formatMarkdown(report), {}).flatMap((token) => token.children ?? token);
}

test('the summary leads with the outcome and the worst scenes', (t) => {
  const lines = formatMarkdown(everyVerdict()).split('\n');
  t.is(lines[0], '## ❌ samesim verify: 4 of 8 scenes differ, and 2 are not verified');
  t.deepEqual(
    lines.filter((line) => line.startsWith('|')),
    [
      '| scene | verdict | `node` | `other` (emulated) | baseline | variations |',
      '| --- | --- | --- | --- | --- | --- |',
      '| `flaky` | **flaky** | ≠ A B | ✓ A | ✓ A | – |',
      '| `fragile` | **fragile** | ✓ A | ✓ A | ✓ A | ≠ render |',
      '| `diverged` | **diverged** | ✓ A | ≠ B | ✓ A | – |',
      '| `changed` | **changed** | ✓ A | ✓ A | ≠ differs | – |',
      '| `unverified` | **unverified** | ✓ A | ! not run | ✓ A | – |',
      '| `unbaselined` | **unbaselined** | ✓ A | ✓ A | ! none | – |',
      '| `agreed` | agreed | ✓ A | ✓ A | – | – |',
      '| `match` | match | ✓ A | ✓ A | ✓ A | – |',
    ],
  );
  t.true(
    lines.includes(`next: npx samesim explain diverged --platform ${listed('node', 'other')}`),
  );
});

test('scenes that all match are no pass if the command failed', (t) => {
  t.regex(
    formatMarkdown(reportOf([evidence('a')], { orphanBaselines: ['gone'] })),
    /^## ⚠️ .*the check is not complete[^]*scene is gone: gone/,
  );
  t.regex(formatMarkdown({ ...reportOf([evidence('a')]), exitCode: 3 }), /ended with exit code 3/);
});

test("users' text changes nothing but the code that holds it", (t) => {
  const shape = (text) =>
    tokensOf(markedUpReport(text)).map(({ type, content }) => (type === 'text' ? content : type));
  const plain = shape('word');
  const pieces = fc.constantFrom(
    MARKED_UP,
    '`',
    '```',
    '\n',
    '\r',
    '|',
    '\\',
    ' ',
    '# ',
    '<b>',
    '\u001b[0m',
    '\u202e',
    '\ud800',
    'x',
  );
  fc.assert(
    fc.property(fc.array(pieces, { minLength: 1, maxLength: 5 }), (parts) => {
      const text = parts.join('');
      t.deepEqual(shape(text), plain);
      t.true(
        tokensOf(markedUpReport(text)).some(
          ({ type, content }) => type === 'code_inline' && content.trim() === visible(text).trim(),
        ),
      );
    }),
    { seed: 8, numRuns: 60 },
  );
});

test("a huge run stays under GitHub's limit, and says what it left out", (t) => {
  const crashed = (index) =>
    evidence(`s${index}`, [
      run('node', 'a', { failure: { kind: 'crash', message: String(index).repeat(900) } }),
    ]);
  const markdown = formatMarkdown(
    reportOf(Array.from({ length: 1200 }, (_, index) => crashed(index))),
  );
  t.true(Buffer.byteLength(markdown) < 1024 * 1024);
  t.regex(markdown, /The worst 200 of 1200 scenes[^]*The rest is too long/);
});

test('a varied run with no plain run beside it is not shown as agreeing', (t) => {
  const runs = [run('node'), run('node'), run('other', 'b', { variation: 'render' })];
  t.regex(formatMarkdown(reportOf([evidence('a', runs)])), /\| ! render \|/);
});

test('ULPs are counted only between numbers that are close', (t) => {
  const summaryWith = (ulps) => {
    const report = markedUpReport('word');
    Object.assign(report.scenes[0].divergence, { ulps });
    return formatMarkdown(report);
  };
  t.regex(summaryWith(1200), /entity word, x, 1,200 ULP apart/);
  t.notRegex(summaryWith(7e13), /ULP/);
});

test('a fragile scene with no baseline is not told that its runs agree', (t) => {
  const varied = run('node', 'b', { variation: 'render', case: '144 fps' });
  const runs = [run('node'), run('node'), run('other'), varied, { ...varied }];
  const summary = formatMarkdown(reportOf([evidence('a', runs, { baseline: null })]));
  t.regex(summary, /no baseline yet\nnext: mend the difference first/);
  t.notRegex(summary, /runs agree/);
});
