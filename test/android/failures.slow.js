// One command meets every faulty stand-in at once, each as a platform of the config's own.
import { readdirSync } from 'node:fs';
import {
  CUE_SCENE,
  OTHER,
  OWN,
  preparedProjects,
  runIsolated,
  serialOf,
  testWithAdb,
} from './rig.js';

const TRANSLATING = {
  'ro.product.cpu.abilist': `${OTHER.abi},${OWN.abi}`,
  'ro.dalvik.vm.native.bridge': 'libndk_translation.so',
};

/** By name: the stand-in's traits, the message, the remedy, and more settings. */
const BEFORE_INSTALL = {
  unauthorized: [{ state: 'unauthorized' }, /lists \S+ as unauthorized/, /accept the prompt/],
  offline: [{ state: 'offline' }, /lists \S+ as offline/, /adb reconnect offline/],
  'wrong-serial': [
    {},
    /no device has the serial R58M: adb lists 127/,
    /Correct "serial"/,
    { serial: 'R58M' },
  ],
  'never-boots': [
    { bootsAfterLooks: 1e9 },
    /did not finish booting within 0.2 s/,
    /home screen/,
    { timeout: 0.2 },
  ],
  'wrong-abi': [
    { abi: OTHER.abi, properties: TRANSLATING },
    new RegExp(`an ${OWN.abi} device is needed, and \\S+ is ${OTHER.abi}`),
    /only translates/,
  ],
  'webview-32-bit': [
    { webViewAbi: 'armeabi-v7a' },
    /its WebView \(com.google.android.webview\) runs as armeabi-v7a/,
    /WebView implementation/,
  ],
  'webview-no-abi': [{ webViewAbi: 'null' }, /states no ABI/, /WebView implementation/],
  'no-webview': [{ webViewVersion: null }, /names no current WebView/, /Install or enable/],
  'old-webview': [
    { webViewVersion: '83.0.4103.106' },
    /WebView 83.0.4103.106 on \S+ is too old/,
    /to 98 or later/,
  ],
  'no-apk': [{}, /there is no APK at gone.apk/, /samesim android prepare/, { apk: 'gone.apk' }],
  'no-adb': [{}, /adb is not at tools\/adb/, /Correct or remove/, { adb: 'tools/adb' }],
};

const BEFORE_RUN = {
  'play-protect': [
    { installFailure: 'INSTALL_FAILED_VERIFICATION_FAILURE' },
    /not installed on .*VERIFICATION_FAILURE/,
    /Play Protect/,
  ],
  full: [
    { installFailure: 'INSTALL_FAILED_INSUFFICIENT_STORAGE' },
    /not installed on .*INSUFFICIENT_STORAGE/,
    /Free some space/,
  ],
  'not-an-apk': [
    {},
    /not installed on .*NOT_APK/,
    /whole debug APK/,
    { apk: 'scenes/cue.scene.js' },
  ],
  'start-exits-0': [
    { hasNoActivity: true },
    /did not start on \S+: Error: Activity class .* does not exist/,
    /android prepare/,
  ],
  'dies-at-start': [{ diesAtStart: true }, /closed as it started/, /its crash/, { timeout: 0.2 }],
  'not-debuggable': [
    { hasNoSocket: true },
    /opened no DevTools socket/,
    /debug APK/,
    { timeout: 0.2 },
  ],
  frozen: [
    { isFrozen: true },
    /did not answer within 0.2 s/,
    /leave the app in front/,
    { timeout: 0.2 },
  ],
  'old-features': [
    { webViewVersion: '11.1.5.310', pageScript: 'delete self.structuredClone' },
    /too old: it has no structuredClone/,
    /98 or later/,
  ],
  'wrong-cpu': [
    { abi: OTHER.abi },
    new RegExp(`say ${OTHER.abi}, but the page computes like (x86|ARM)`),
    /CPU really is/,
    { kind: OTHER.platform },
  ],
};

const MID_RUN = {
  'renderer-crash': [{ midRun: 'renderer crash' }, /renderer crashed on/, /memory/],
  'app-death': [{ midRun: 'app death' }, /the app died on/, /memory/],
  'dropped-connection': [
    { midRun: 'dropped connection' },
    /connection to the app on \S+ closed/,
    /Check the cable/,
  ],
  'recreated-twice': [
    { midRun: 'recreated activity', strikes: 2 },
    /activity was recreated/,
    /Leave the device alone/,
  ],
  'pulled-cable': [{ midRun: 'pulled cable' }, /was disconnected/, /Check the cable/],
};

const newProject = preparedProjects({ 'scenes/cue.scene.js': CUE_SCENE });

async function meet(t, command, cases, args = []) {
  const project = await newProject(t);
  const rows = Object.entries(cases).map(([name, [traits, message, remedy, settings]], index) => ({
    name,
    traits,
    message,
    remedy,
    settings: { kind: OWN.platform, apk: 'prebuilt.apk', serial: serialOf(index), ...settings },
  }));
  project.write('samesim.config.json', {
    platformSettings: Object.fromEntries(rows.map(({ name, settings }) => [name, settings])),
  });
  const result = await runIsolated(
    project,
    [command, '--platform', Object.keys(cases).join(), ...args],
    rows.map(({ traits }) => traits),
  );
  t.is(result.exitCode, 3, result.stderr);
  t.is(result.forwards, '');
  return {
    ...result,
    project,
    rows: rows.map((row, index) => ({ ...row, seen: result.seen[index] })),
  };
}

testWithAdb(
  'each fault of a stand-in leaves the scene unverified, with its own message and remedy',
  async (t) => {
    const { scene, rows, project } = await meet(
      t,
      'verify',
      { ...BEFORE_INSTALL, ...BEFORE_RUN, ...MID_RUN },
      ['--no-baseline'],
    );
    t.is(scene.verdict, 'unverified');
    t.is(scene.findings.length, rows.length);
    for (const { name, message, remedy, seen } of rows) {
      const run = scene.runs.find(({ platform }) => platform === name);
      const said =
        name in MID_RUN ? run.failure : scene.notRun.find(({ platform }) => platform === name);
      t.is(run?.failure.kind, name in MID_RUN ? 'platform' : undefined, name);
      t.regex(said.message ?? said.reason, message, name);
      t.regex(said.remedy, remedy, name);
      t.is(
        seen.log.some((line) => line.includes('install')),
        !(name in BEFORE_INSTALL),
        name,
      );
      if (name in BEFORE_INSTALL || name === 'pulled-cable') continue;
      t.false(seen.isAppRunning, name);
      t.regex(
        project.read(/(reports\/android\/logcat-.*\.txt)\.$/.exec(said.remedy)[1]),
        /stand-in: the log/,
        name,
      );
    }
  },
);

testWithAdb('doctor tells of a fault at each stage of opening, as verify does', async (t) => {
  const { offline } = BEFORE_INSTALL;
  const { full, 'wrong-cpu': wrongCpu } = BEFORE_RUN;
  const { report, rows } = await meet(t, 'doctor', { offline, full, 'wrong-cpu': wrongCpu });
  for (const { name, message, remedy } of rows) {
    const health = report.platforms.find((platform) => platform.name === name);
    t.false(health.works, name);
    t.regex(health.problem, message, name);
    t.regex(health.remedy, remedy, name);
  }
});

testWithAdb(
  'after a renderer crash the next run gets a new app, and the scene still does not pass',
  async (t) => {
    const { scene } = await meet(t, 'verify', { crash: MID_RUN['renderer-crash'] }, [
      '--no-baseline',
      '--repeat',
      '2',
    ]);
    const runs = scene.runs.filter(({ platform }) => platform === 'crash');
    t.deepEqual(
      runs.map(({ trail }) => trail),
      [undefined, scene.runs[0].trail],
    );
    t.is(scene.verdict, 'unverified');
  },
);

testWithAdb(
  "verify removes earlier logs and nothing else, and doctor keeps verify's",
  async (t) => {
    const project = await newProject(t);
    project.write('samesim.config.json', {
      platformSettings: { [OWN.platform]: { apk: 'prebuilt.apk' } },
    });
    const earlier = [
      'android/gradle.log',
      'android/logcat-R58M-7.txt',
      'builds/sim.android-arm%3Afast.log',
    ];
    const usersOwn = ['android/notes.txt', 'builds/release.log'];
    for (const file of [...earlier, ...usersOwn]) project.write(`reports/${file}`, '');
    const others = () =>
      ['android', 'builds']
        .flatMap((name) =>
          readdirSync(project.path(`reports/${name}`)).map((file) => `${name}/${file}`),
        )
        .filter((file) => !usersOwn.includes(file));

    const failing = [{ hasNoActivity: true }];
    const { scene } = await runIsolated(
      project,
      ['verify', '--no-baseline', '--platform', OWN.platform],
      failing,
    );
    t.deepEqual(others(), [/reports\/(\S+)\.$/.exec(scene.notRun[0].remedy)[1]]);

    await runIsolated(project, ['doctor', '--platform', OWN.platform], failing);
    t.is(others().length, 2);

    await project.run(['verify', '--no-baseline', '--platform', 'node']);
    t.deepEqual(others(), []);
    t.true(usersOwn.every((file) => project.exists(`reports/${file}`)));
  },
);
