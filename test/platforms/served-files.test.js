import test from 'ava';
import { checkMissingFiles, checkServedFiles } from './served-files.js';
import { openPlatform, testWith } from './support.js';

test.serial('node serves public files', async (t) => {
  await checkServedFiles(t, await openPlatform(t, 'node'));
});

testWith('chromium')('chromium serves public files', async (t) => {
  await checkServedFiles(t, await openPlatform(t, 'chromium'));
});

testWith('chromium')('chromium names a script and an image that it did not get', async (t) => {
  const chromium = await openPlatform(t, 'chromium');
  const { result } = await chromium.run({
    create: `const script = document.head.appendChild(document.createElement('script'));
      await new Promise((onerror) => Object.assign(script, { onerror, src: 'rules.js' }));
      await new Promise((onerror) => Object.assign(new Image(), { onerror, src: 'mask.png' }));
      await new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: 'resource', buffered: true }));`,
  });
  t.regex(String(result.notices), /404 for \/mask\.png, \/rules\.js\./);
});

test.serial('node names the files that a scene did not get', async (t) => {
  await checkMissingFiles(t, await openPlatform(t, 'node'));
});
