import { pathToFileURL } from 'node:url';
import test from 'ava';
import { execa } from 'execa';
import { copyCheckout, installAndVerify } from './support.js';

test.serial('from a git URL: init, rebaseline and verify work', async (t) => {
  t.timeout(20 * 60_000);
  const checkout = await copyCheckout(t);
  const git = (...args) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd: checkout,
    });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message', 'Snapshot');
  await installAndVerify(t, `git+${pathToFileURL(checkout).href}`);
});
