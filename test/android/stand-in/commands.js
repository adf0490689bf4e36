// The few commands that the stand-in knows. A line is matched whole and never handed to a shell.

export const HOST_ABI = process.arch === 'arm64' ? 'arm64-v8a' : 'x86_64';
const WEBVIEW = 'com.google.android.webview';

/** Each is a pattern, and a function of the device and the pattern's groups that gives standard output or `{ stdout, stderr, code }`. */
export const COMMANDS = [
  [
    /^getprop$/,
    (device) =>
      Object.entries(propertiesOf(device))
        .map(([name, value]) => `[${name}]: [${value}]\n`)
        .join(''),
  ],
  [/^getprop (\S+)$/, (device, name) => `${propertiesOf(device)[name] ?? ''}\n`],
  [
    /^dumpsys webviewupdate$/,
    ({ traits: { webViewVersion = '120.0.6099.43' } }) =>
      [
        'Current WebView Update Service state',
        '  Preferred WebView package (name, version): (com.android.chrome, 150.0.7000.1)',
        webViewVersion === null
          ? '  Current WebView package is null'
          : `  Current WebView package (name, version): (${WEBVIEW}, ${webViewVersion})`,
      ].join('\n'),
  ],
  [
    new RegExp(`^dumpsys package ${WEBVIEW}$`),
    ({ traits: { abi = HOST_ABI, webViewAbi = abi } }) =>
      `Packages:\n    primaryCpuAbi=${webViewAbi}\n    secondaryCpuAbi=${abi}\nHidden system packages:\n    primaryCpuAbi=${abi}\n`,
  ],
  [/^(input keyevent 224|wm dismiss-keyguard)$/, () => ''],
  [/^am force-stop (\S+)$/, (device, id) => device.stopApp(id).then(() => '')],
  [
    /^am start -W -n (\S+)\/\.MainActivity$/,
    async (device, id) => {
      const starting = `Starting: Intent { cmp=${id}/.MainActivity }\n`;
      if (device.apk?.id !== id || device.traits.hasNoActivity)
        return `${starting}Error type 3\nError: Activity class {${id}/${id}.MainActivity} does not exist.\n`;
      if (device.pid)
        return `${starting}Warning: Activity not started, its current task has been brought to the front\nStatus: ok\n`;
      await device.startApp();
      return `${starting}Status: ok\nComplete\n`;
    },
  ],
  [/^pidof (\S+)$/, ({ apk, pid }, id) => (pid && apk.id === id ? `${pid}\n` : { code: 1 })],
  [
    /^cat \/proc\/net\/unix$/,
    ({ pid, socketName }) =>
      // Other apps come first, with pids that hold this one's.
      [
        `webview_devtools_remote_${pid}1`,
        `webview_devtools_remote_1${pid}`,
        socketName ?? 'jdwp-control',
      ]
        .map((name) => `0000000000000000: 00000002 00000000 00010000 0001 01 52617 @${name}\n`)
        .join(''),
  ],
  [/^chmod 755 (\S+)$/, ({ files }, path) => (files.makeRunnable(path) ? '' : { code: 1 })],
  [/^rm -rf (\/data\/local\/tmp\/\S+)$/, ({ files }, folder) => files.forget(folder) ?? ''],
  [/^logcat -d -t \d+$/, () => '--------- beginning of main\nI stand-in: the log\n'],
  [
    /^cmd package '?uninstall'? '?([\w.]+)'?$/,
    (device, id) => {
      device.removedApps.push(id);
      return 'Success\n';
    },
  ],
];

function propertiesOf(device) {
  const { abi = HOST_ABI, bootsAfterLooks = 0, timeZone = 'UTC', properties } = device.traits;
  const looks = device.log.filter((line) => line === 'getprop').length;
  return {
    'ro.product.cpu.abi': abi,
    'ro.product.cpu.abilist': abi,
    'ro.product.model': 'stand-in',
    'ro.hardware': 'none',
    'ro.build.version.release': '14',
    'ro.build.version.sdk': '34',
    'persist.sys.timezone': timeZone,
    'sys.boot_completed': looks > bootsAfterLooks ? '1' : '',
    ...properties,
  };
}
