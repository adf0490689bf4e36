import test from 'ava';
import { checkMissingFiles, checkServedFiles } from './served-files.js';
import { openPlatform, testWith } from './support.js';

test.serial('node serves public files', async (t) => {
  await checkServedFiles(t, await openPlatform(t, 'node'));
});

testWith('chromium')('chromium serves public files', async (t) => {
  await checkServedFiles(t, await openPlatform(t, 'chromium'));
});

test.serial('node names the files that a scene did not get', async (t) => {
  await checkMissingFiles(t, await openPlatform(t, 'node'));
});
