// A stand-in for a device. It is not Android: its words are written here, and its WebView is desktop Chromium.
import { unpackApk } from './apk.js';
import { COMMANDS } from './commands.js';
import { Files } from './files.js';
import { EXIT, shellPacket, STDERR, STDOUT } from './shell-protocol.js';
import { listenForAdb } from './transport.js';
import { openWebView } from './webview.js';

let lastPid = 4000;

export class StandIn {
  /** Every command that it was sent. */
  log = [];
  removedApps = [];
  files = new Files();
  apk;
  pid;
  socketName;
  #webView;
  #unplug;
  #strikes = 0;

  /** `traits` says how it differs from a sound device of this machine's ABI. */
  constructor(traits, { getBrowser, interrupt }) {
    Object.assign(this, { traits, getBrowser, interrupt });
  }

  async plugIn(port) {
    this.#unplug = await listenForAdb(port, this.traits.state, (service) => this.#serve(service));
  }

  async close() {
    this.#unplug();
    this.files.close();
    await this.stopApp(this.apk?.id);
  }

  async startApp() {
    const { diesAtStart, hasNoSocket, isFrozen } = this.traits;
    if (diesAtStart) return;
    this.pid = ++lastPid;
    if (hasNoSocket || !this.apk.config.android?.webContentsDebuggingEnabled) return;
    this.socketName = `webview_devtools_remote_${this.pid}`;
    if (!isFrozen) await this.#createActivity();
  }

  async #createActivity() {
    this.#webView = await openWebView(await this.getBrowser(), this.apk, {
      ...this.traits,
      onMidRun: () => this.#strike(),
    });
  }

  /** The process and its socket stay, and the WebView is another. */
  async #recreateActivity() {
    await this.#webView.destroy();
    await this.#createActivity();
  }

  async stopApp(id) {
    if (id !== this.apk?.id) return;
    const webView = this.#webView;
    [this.pid, this.socketName, this.#webView] = [];
    await webView?.close();
  }

  /** Only the first run is struck, unless `strikes` says more, so that a test can see the next one recover. */
  #strike() {
    const strike = {
      'renderer crash': () => this.#webView.crash(),
      'app death': () => this.stopApp(this.apk.id),
      'recreated activity': () => this.#recreateActivity(),
      'dropped connection': () => this.#webView.disconnect(),
      'pulled cable': () => this.#unplug(),
      'Ctrl-C': () => this.interrupt(),
    }[this.traits.midRun];
    if (!strike || this.#strikes >= (this.traits.strikes ?? 1)) return false;
    this.#strikes++;
    strike();
    return true;
  }

  #serve(service) {
    const [, kind, rest] = /^(\w+)[^:]*:(.*)$/s.exec(service);
    if (kind === 'localabstract')
      return rest === this.socketName ? (stream) => this.#webView?.connect(stream) : undefined;
    this.log.push(rest);
    if (kind === 'sync') return (stream) => this.files.serveSync(stream, this.traits.pushFailure);
    if (kind === 'shell' && rest.startsWith('exec env '))
      return (stream) =>
        this.files.runPushed(rest, stream, () => this.#strike(), this.traits.emulator);
    if (kind === 'shell') return (stream) => this.#answer(rest, stream);
    const size = /^cmd package '?install'? .*-S (\d+)/.exec(rest)?.[1];
    return kind === 'exec' && size ? (stream) => this.#receiveApk(Number(size), stream) : undefined;
  }

  async #answer(line, stream) {
    const [pattern, run] = COMMANDS.find(([known]) => known.test(line)) ?? [
      /^/,
      () => ({ stderr: `the stand-in does not know: ${line}\n`, code: 127 }),
    ];
    const answer = await run(this, ...pattern.exec(line).slice(1));
    const {
      stdout = '',
      stderr = '',
      code = 0,
    } = typeof answer === 'string' ? { stdout: answer } : answer;
    stream.end(
      Buffer.concat([
        shellPacket(STDOUT, stdout),
        shellPacket(STDERR, stderr),
        shellPacket(EXIT, [code]),
      ]),
    );
  }

  #receiveApk(size, stream) {
    let bytes = Buffer.alloc(0);
    stream.on('data', (chunk) => {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length < size) return;
      const apk = unpackApk(bytes);
      const isSignedOtherwise = this.traits.hasOtherKey && !this.removedApps.includes(apk?.id);
      const failure = apk
        ? isSignedOtherwise
          ? 'INSTALL_FAILED_UPDATE_INCOMPATIBLE'
          : this.traits.installFailure
        : 'INSTALL_PARSE_FAILED_NOT_APK';
      if (!failure) this.apk = apk;
      stream.end(failure ? `Failure [${failure}: refused by the stand-in]\n` : 'Success\n');
    });
  }
}
