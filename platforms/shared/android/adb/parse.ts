// Reads what adb and a device's commands print. Any text is safe to pass: what is not understood is never taken for success.

export interface ListedDevice {
  serial: string;
  /** Only `device` is usable. */
  state: string;
}

/** Of `adb devices`. Its long form has no tab, and both a serial and a state may hold spaces. */
export function parseDevices(output: string): ListedDevice[] {
  return linesOf(output).flatMap((line) => {
    const [, serial, state] = /^([^\t]+)\t(.+)$/.exec(line) ?? [];
    return serial && state
      ? { serial, state: state.startsWith('no permissions') ? 'no permissions' : state }
      : [];
  });
}

/** Of `getprop`. It leaves out values of several lines, of which none is needed. */
export function parseProperties(output: string): Map<string, string> {
  return new Map(
    linesOf(output).flatMap((line) => {
      const [, name, value = ''] = /^\[([^\]]+)\]: \[(.*)\]$/.exec(line) ?? [];
      return name === undefined ? [] : [[name, value] as const];
    }),
  );
}

/** Of `dumpsys webviewupdate`, which has a like line for the preferred package. */
export function parseWebViewPackage(output: string): { name: string; version: string } | undefined {
  const [, name, version] = firstMatch(
    output,
    /^Current WebView package \(name, version\): \(([a-z][\w.]*), ([^)]+)\)$/i,
  );
  return name && version ? { name, version } : undefined;
}

/** Of `dumpsys package`. An updated system app is listed twice, the one in use first. */
export function parsePrimaryAbi(output: string): string | undefined {
  const [, abi] = firstMatch(output, /^primaryCpuAbi=(\S*)/);
  return abi === 'null' || abi === '' ? undefined : abi;
}

/** Of `adb install`, both streams together. Undefined means success. */
export function parseInstallFailure(output: string): { code?: string; text: string } | undefined {
  const [text, code] = firstMatch(output, /Failure \[(\w+).*/);
  if (text !== undefined) return { code, text };
  return linesOf(output).includes('Success') ? undefined : { text: output };
}

/** Of `am start -W`, both streams together, since it can fail with exit 0. Undefined means a new instance was started. */
export function parseStartFailure(output: string): string | undefined {
  const [complaint] = firstMatch(
    output,
    /^Error:.*|^Warning: Activity not started.*|SecurityException.*/,
  );
  // `timeout` is a slow first frame: whether the app answers is checked next.
  return (
    complaint ??
    (linesOf(output).some((line) => /^Status: (ok|timeout)$/.test(line)) ? undefined : output)
  );
}

/** Of `pidof`. */
export function parsePids(output: string): string[] {
  const words = output.trim().split(/\s+/);
  return words.every((word) => /^\d+$/.test(word)) ? words : [];
}

/** Of /proc/net/unix. Other apps have such sockets too, and some put text before the pid. */
export function parseDevToolsSocket(output: string, pids: readonly string[]): string | undefined {
  const names = linesOf(output).flatMap(
    (line) => /\s@(webview_devtools_remote_[\w.-]+)$/.exec(line)?.[1] ?? [],
  );
  return names.find((name) => pids.includes(name.slice(name.lastIndexOf('_') + 1)));
}

/** Of `adb forward tcp:0`. */
export function parsePort(output: string): number | undefined {
  const port = Number(firstMatch(output, /^\d{1,5}$/)[0]);
  return port > 0 && port <= 65_535 ? port : undefined;
}

function linesOf(output: string): string[] {
  return output.split('\n').map((line) => line.trim());
}

function firstMatch(output: string, pattern: RegExp): (string | undefined)[] {
  return (
    linesOf(output)
      .map((line) => pattern.exec(line))
      .find((match) => match !== null) ?? []
  );
}
