// Runs the real command line and the real adb against stand-ins, where they can reach no real device and no other adb server.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { execa, execaSync } from 'execa';
import which from 'which';
import { testNeeding } from '../support/needs.js';
import { cli, counterScene, createProject } from '../support/project.js';
import { packApk } from './stand-in/apk.js';
import { HOST_ABI } from './stand-in/commands.js';
import { MID_RUN } from './stand-in/webview.js';

const ABIS = [
  { abi: 'x86_64', platform: 'android-x86_64' },
  { abi: 'arm64-v8a', platform: 'android-arm64' },
];
/** The stand-in's browser computes as this machine does, so only one ABI can pass. */
export const OWN = ABIS.find(({ abi }) => abi === HOST_ABI);
export const OTHER = ABIS.find(({ abi }) => abi !== HOST_ABI);

/** Gives a stand-in its cue at step 20. */
export const CUE_SCENE = counterScene({
  step: `if (n === 20 && globalThis.document) return fetch('${MID_RUN}');`,
});

const UNSET = Object.keys(process.env).filter((name) =>
  /^(ANDROID_|ADB_|JAVA_|SAMESIM_ADB|FORCE_COLOR|GITHUB_STEP_SUMMARY)/.test(name),
);
const unshareFlags = [['--net'], ['--net', '--map-root-user']].find(
  (flags) => execaSync('unshare', [...flags, 'true'], { reject: false }).exitCode === 0,
);
const hasTools = ['adb', 'ip'].every((name) =>
  which.sync(name, { nothrow: true, path: `${process.env.PATH}:/usr/sbin:/sbin` }),
);

export const testWithAdb = hasTools
  ? testNeeding('the right to make a network namespace', unshareFlags)
  : testNeeding('adb or ip', false);

export const serialOf = (index) => `127.0.0.1:${6001 + index}`;

let isolated;
const cleanUps = [];
test.after.always(async () => {
  if (isolated?.connected) isolated.disconnect();
  await isolated;
  for (const cleanUp of cleanUps) cleanUp();
});

/** Runs a command with --json, with one stand-in plugged in for each of `devices`, which are their traits. */
export async function runIsolated(project, [command, ...args], devices = [], env = {}) {
  isolated ??= startIsolated();
  const [result] = await Promise.all([
    isolated.getOneMessage(),
    isolated.sendMessage({
      devices: devices.map((traits, index) => ({ traits, serial: serialOf(index) })),
      args: [cli, command, '--json', ...args],
      options: { cwd: project.root, env },
    }),
  ]);
  const report = JSON.parse(result.stdout);
  return { ...result, report, scene: report.scenes?.[0] };
}

/**
 * Gives a function that makes a new project of these files for each test, with `prebuilt.apk`.
 * The app is prepared once.
 */
export function preparedProjects(files) {
  let prepared;
  return async (t) => {
    const original = await (prepared ??= createPreparedProject(files));
    const project = createProject(t, { ...files, 'prebuilt.apk': original.read('prebuilt.apk') });
    project.linkPackages();
    return project;
  };
}

/**
 * A project that lasts for the whole test file, with its app prepared by the real Capacitor and
 * packed as `prebuilt.apk`.
 */
async function createPreparedProject(files) {
  const project = createProject({ teardown: (cleanUp) => cleanUps.push(cleanUp) }, files);
  project.linkPackages();
  const { report, all } = await project.json(['android', 'prepare']);
  if (!report.folder) throw new Error(all);
  packApk(project.path(report.folder));
  project.write('prebuilt.apk', project.read(report.apk));
  return project;
}

function startIsolated() {
  const home = mkdtempSync(join(tmpdir(), 'samesim-adb-'));
  cleanUps.push(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  mkdirSync(join(home, 'tmp'));
  const script = fileURLToPath(new URL('stand-in/isolated.js', import.meta.url));
  return execa('unshare', [...unshareFlags, process.execPath, '--import=tsx', script], {
    ipc: true,
    stderr: 'inherit',
    env: {
      ...Object.fromEntries(UNSET.map((name) => [name, undefined])),
      HOME: home,
      TMPDIR: join(home, 'tmp'),
      ANDROID_ADB_SERVER_PORT: '15037',
      ADB_MDNS: '0',
      ADB_EMU: '0',
      // A network namespace does not hide USB, where a developer's phone may be.
      ADB_USB: '0',
    },
  });
}
