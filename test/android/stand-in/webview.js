// A stand-in for the app's WebView: a page of desktop Chromium, answered from the APK by interception as Capacitor answers.
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { extname } from 'node:path';
import { injectBridge } from './bridge.js';

const TYPES = {
  '.html': 'text/html',
  '.js': 'application/javascript',
  '.mjs': 'application/javascript',
  '.wasm': 'application/wasm',
};
const OTHER_TARGETS = [
  {
    type: 'service_worker',
    url: 'https://localhost/worker.js',
    webSocketDebuggerUrl: 'ws://localhost/devtools/page/worker',
  },
  {
    type: 'page',
    url: 'https://localhost.example/',
    webSocketDebuggerUrl: 'ws://localhost/devtools/page/advert',
  },
];

/** A scene that fetches this tells the stand-in that a run is under way. */
export const MID_RUN = 'scene.mjs?mid-run';

/** `onMidRun` returns true to leave that fetch unanswered. */
export async function openWebView(
  browser,
  apk,
  { pageScript, onMidRun, cue = MID_RUN, ...traits },
) {
  const { earlyScript, toPage } = injectBridge(apk, traits);
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  page.on('error', () => {});
  const session = await page.createCDPSession();
  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    const { origin, pathname } = new URL(request.url);
    if (request.url.endsWith(cue) && onMidRun()) return;
    const file = extname(pathname) === '' ? '/index.html' : pathname;
    const asset =
      origin === 'https://localhost' ? apk.read(`public${decodeURIComponent(file)}`) : undefined;
    const body = asset && extname(file) === '.html' ? toPage(asset) : asset;
    const responseHeaders = [
      { name: 'content-type', value: TYPES[extname(file)] ?? 'application/octet-stream' },
    ];
    session
      .send('Fetch.fulfillRequest', {
        requestId,
        responseCode: body ? 200 : 404,
        responseHeaders,
        body: body?.toString('base64') ?? '',
      })
      .catch(() => {});
  });
  await session.send('Fetch.enable');
  if (traits.locale) await session.send('Emulation.setLocaleOverride', { locale: traits.locale });
  if (traits.timeZone) await page.emulateTimezone(traits.timeZone);
  await page.evaluateOnNewDocument(earlyScript);
  if (pageScript) await page.evaluateOnNewDocument(pageScript);
  await page.goto('https://localhost/', { timeout: 0 });
  const { targetInfo } = await session.send('Target.getTargetInfo');
  const devTools = serveDevTools(new URL(browser.wsEndpoint()).port, targetInfo.targetId);
  const streams = new Set();
  const disconnect = () => streams.forEach((stream) => stream.destroy());
  return {
    connect(stream) {
      streams.add(stream);
      devTools.emit('connection', stream);
    },
    crash: () => session.send('Page.crash').catch(() => {}),
    /** Chromium itself tells whoever is connected. */
    destroy: () => context.close(),
    disconnect,
    async close() {
      disconnect();
      await context.close();
    },
  };
}

/** Shows this app's page alone, since every stand-in shares the one browser. The page's own connection is Chromium's. */
function serveDevTools(port, targetId) {
  return createServer(async (request, response) => {
    const targets = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
    const own = targets
      .filter(({ id }) => id === targetId)
      .map((target) => ({
        ...target,
        webSocketDebuggerUrl: `ws://localhost/devtools/page/${targetId}`,
      }));
    response
      .writeHead(request.url === '/json/list' ? 200 : 404, { connection: 'close' })
      .end(JSON.stringify([...OTHER_TARGETS, ...own]));
  }).on('upgrade', (request, stream) => {
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
    const headers = Object.entries(request.headers)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('');
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers}\r\n`);
    stream
      .on('close', () => upstream.destroy())
      .pipe(upstream)
      .pipe(stream);
  });
}
