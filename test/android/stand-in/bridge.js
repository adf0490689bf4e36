// What Capacitor's Java puts into each page of the app, around its real bridge script.

/** The Java side of the bridge. It keeps what the page posts, and answers nothing. */
const JAVA_OBJECTS = `
  window.androidBridge = { posted: [], postMessage(json) { this.posted.push(JSON.parse(json)); } };
  window.CapacitorCookiesAndroidInterface = { isEnabled: () => false };
  window.CapacitorHttpAndroidInterface = { isEnabled: () => false };`;

/**
 * Gives the script for the start of each document, and a function that prepares each HTML file.
 * A WebView that cannot run a script that early gets the bridge inside the HTML.
 */
export function injectBridge(apk, { hasNoEarlyScripts }) {
  const bridge = [
    'window.Capacitor = { DEBUG: true, isLoggingEnabled: true, Plugins: {} };',
    "window.WEBVIEW_SERVER_URL = 'https://localhost';",
    apk.read('native-bridge.js').toString(),
  ].join('\n');
  if (!hasNoEarlyScripts)
    return { earlyScript: `${JAVA_OBJECTS}\n${bridge}`, toPage: (html) => html };
  return {
    earlyScript: JAVA_OBJECTS,
    toPage: (html) =>
      Buffer.from(html.toString().replace('<head>', () => `<head>\n<script>${bridge}</script>\n`)),
  };
}
