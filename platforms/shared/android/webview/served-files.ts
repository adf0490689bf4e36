// The app has one origin for all bundles, and an APK does not keep every file name. So whatever a
// scene asks for beyond its code and assets is answered over the DevTools connection.
import type { Protocol } from 'puppeteer-core';
import type { ModuleArtifact } from '../../../../harness/contract/artifact.ts';
import { respondFrom } from '../../browser/files.ts';
import { WORKER_QUERY } from '../../browser/protocol.ts';
import { bundleFolder, ORIGIN } from '../app/layout.ts';
import { packedFiles } from '../app/web-assets.ts';
import type { DevToolsPage } from './devtools.ts';

/** While `work` runs, the page finds the artifact's files at the root, and no other's. */
export async function whileServing<Result>(
  page: DevToolsPage,
  artifact: ModuleArtifact,
  work: () => Promise<Result>,
): Promise<Result> {
  page.onRequest = (event) => {
    // The page may have gone by then.
    answer(page, artifact, event).catch(() => undefined);
  };
  await page.call('Fetch.enable', { patterns: [{ urlPattern: `${ORIGIN}/*` }] });
  const result = await work();
  // After a failure the app is stopped. The answer is not awaited, since the page may be busy.
  page.call('Fetch.disable').catch(() => undefined);
  return result;
}

async function answer(
  page: DevToolsPage,
  artifact: ModuleArtifact,
  { requestId, request }: Protocol.Fetch.RequestPausedEvent,
): Promise<unknown> {
  const folder = `/${bundleFolder(artifact.hash)}`;
  const url = new URL(request.url);
  const isPacked = packedFiles(artifact).some((file) => url.pathname === `${folder}/${file}`);
  if (isPacked && url.search !== WORKER_QUERY)
    return page.call('Fetch.continueRequest', { requestId });
  if (url.pathname.startsWith(`${folder}/`)) url.pathname = url.pathname.slice(folder.length);
  const { status, headers, body } = await respondFrom(artifact, url);
  return page.call('Fetch.fulfillRequest', {
    requestId,
    responseCode: status,
    responseHeaders: Object.entries(headers)
      // The app's page is not isolated, so its workers are not either.
      .filter(([name]) => !name.startsWith('cross-origin-'))
      .map(([name, value]) => ({ name, value })),
    body: body.toString('base64'),
  });
}
