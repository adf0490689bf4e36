import { tempFolder } from '../support/project.js';
import { checkMissingFiles, checkServedFiles } from './served-files.js';
import { openPlatform, standInForSsh, testWith } from './support.js';

for (const kind of ['firefox', 'jsc']) {
  testWith(kind)(`${kind} serves public files, and names the missing ones`, async (t) => {
    const platform = await openPlatform(t, kind);
    await checkServedFiles(t, platform);
    await checkMissingFiles(t, platform);
  });
}

testWith('linux')('node behind a prefix serves public files', async (t) => {
  const prefix = standInForSsh(tempFolder(t));
  await checkServedFiles(t, await openPlatform(t, 'node', { prefix }));
});

testWith('chromium')('chromium names the files that a scene did not get', async (t) => {
  await checkMissingFiles(t, await openPlatform(t, 'chromium'));
});
