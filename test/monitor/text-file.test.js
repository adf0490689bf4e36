import test from 'ava';
import { execa } from 'execa';
import { decodeText } from '../../harness/system/text-file.ts';

test('a CRLF is one line end wherever it lies in a long text', (t) => {
  for (let gap = 65_530; gap < 65_540; gap++) {
    const line = 'x'.repeat(gap);
    t.true(decodeText(Buffer.from(`\r${line}\r\n\r\n\n\r`)) === `\n${line}\n\n\n\n`);
  }
});

test('millions of carriage returns fit in a small heap', async (t) => {
  const reader = new URL('../../harness/system/text-file.ts', import.meta.url);
  const input = `import { decodeText } from '${reader}';
    console.log(decodeText(Buffer.alloc(4e6, '\\r')) === '\\n'.repeat(4e6));`;
  const flags = ['--import=tsx', '--max-old-space-size=64', '--input-type=module'];
  t.is((await execa(process.execPath, flags, { input })).stdout, 'true');
});
