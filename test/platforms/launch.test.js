import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { verify } from '../../dist/index.js';
import { counterScene, createProject } from '../support/project.js';
import { testWith, until } from './support.js';

// It announces a page and never attaches to it, as a browser does that is ended just then.
const HALF_STARTED_BROWSER = `#!${process.execPath}
const { createReadStream, writeFileSync, writeSync } = require('node:fs');
const send = (message) => writeSync(4, JSON.stringify(message) + '\\0');
createReadStream('', { fd: 3, encoding: 'utf8' }).on('data', (text) => {
  for (const { id, method } of text.split('\\0').filter(Boolean).map((line) => JSON.parse(line))) {
    const targetInfo = { targetId: 'a', type: 'tab', url: 'about:blank' };
    if (method === 'Target.setAutoAttach')
      send({ method: 'Target.attachedToTarget', params: { sessionId: 's', targetInfo } });
    send({ id, result: { browserContextIds: [] } });
    if (method === 'Target.setAutoAttach') writeFileSync(__filename + '.answered', '');
  }
});`;

testWith('linux')('a check can be stopped while its browser is half started', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': { platformSettings: { chromium: { path: './browser.cjs' } } },
    'browser.cjs': HALF_STARTED_BROWSER,
    'scenes/a.scene.js': counterScene(),
  });
  const browser = join(project.root, 'browser.cjs');
  chmodSync(browser, 0o755);
  const stopping = new AbortController();
  const checking = verify({ cwd: project.root, baseline: false, signal: stopping.signal });
  await until(() => existsSync(`${browser}.answered`));
  stopping.abort(new Error('stopped'));
  await t.throwsAsync(checking, { message: 'stopped' });
});
