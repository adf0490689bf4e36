// npm run play -- SCENE
import { once } from 'node:events';
import open from 'open';
import { UsageError } from '../../harness/contract/errors.ts';
import { withServedScene } from './serve.ts';

try {
  const [name, ...extra] = process.argv.slice(2);
  if (name === undefined || extra.length > 0)
    throw new UsageError('Name one scene, as in `npm run play -- breakout`.');
  await withServedScene(name, async ({ url, session }) => {
    console.log(`Playing ${name} at ${url}\nCtrl+C stops.`);
    if (process.stdout.isTTY)
      await open(url).catch(() => console.log('No browser would start. Open that address in one.'));
    await once(session.signal, 'abort');
  });
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`play: ${error.message}`);
  process.exitCode = 2;
}
