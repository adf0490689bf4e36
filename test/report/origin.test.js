import test from 'ava';
import { formatHunk } from '../../harness/report/origin.ts';

test('a hunk of code that is indented with tabs is shown indented', (t) => {
  const hunk = { file: 'a.js', header: '@@ -1 +1 @@', lines: ['-\t\tx += 1;', '+\t\tx += 2;'] };
  t.deepEqual(formatHunk(hunk), ['a.js @@ -1 +1 @@', '-    x += 1;', '+    x += 2;']);
});
