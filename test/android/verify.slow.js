import { counterScene } from '../support/project.js';
import {
  CUE_SCENE,
  OTHER,
  OWN,
  preparedProjects,
  runIsolated,
  serialOf,
  testWithAdb,
} from './rig.js';

/** Comes out otherwise in a page that has anything left of an earlier run. */
const FORGETFUL_SCENE = counterScene({
  top: 'const stores = globalThis.document ? [globalThis, localStorage, sessionStorage] : [];',
  create: `for (const store of stores) { if (store.wasHere) x += 100; store.wasHere = 'yes'; }`,
});

const ASSET_SCENE = counterScene({
  top: `import url from './table.json.gz?url';
    const read = async () => (globalThis.document ? (await fetch(url)).text() : (await import('node:fs')).readFileSync(new URL(url), 'utf8'));`,
  keys: `replay: './input.jsonl',`,
  steps: '[2]',
  create: 'x = Number(await read());',
  step: 'x += input.push;',
  hooks: `render({ canvas }) { canvas?.getContext('2d').fillRect(0, 0, x, x); },`,
});

const FILES = {
  'scenes/forgetful.scene.js': FORGETFUL_SCENE,
  'scenes/assets.scene.js': ASSET_SCENE,
  'scenes/table.json.gz': '7',
  'scenes/input.jsonl': '{"format":1}\n{"push":2}\n{"push":3}\n',
  'scenes/cue.scene.js': CUE_SCENE,
  'scenes/differs.scene.js': counterScene({ step: 'if (n === 25 && globalThis.document) x += 1;' }),
  'scenes/hangs.scene.js': counterScene({ step: 'while (n === 25 && globalThis.document);' }),
  'scenes/throws.scene.js': counterScene({
    step: `if (n === 25 && globalThis.document) { console.log('last words'); throw new Error('boom'); }`,
  }),
};

const newProject = preparedProjects(FILES);

async function projectWith(t, platformSettings = { [OWN.platform]: { apk: 'prebuilt.apk' } }) {
  const project = await newProject(t);
  project.write('samesim.config.json', { platformSettings });
  return project;
}

const verify = (...scenes) => ['verify', ...scenes, '--no-baseline', '--platform', OWN.platform];
const byName = ({ scenes }) => Object.fromEntries(scenes.map((scene) => [scene.name, scene]));

testWithAdb(
  'scenes on a stand-in agree with node, each in a fresh page, and nothing is left behind',
  async (t) => {
    const devices = [
      { state: 'offline' },
      { abi: OTHER.abi },
      { bootsAfterLooks: 2, hasOtherKey: true, locale: 'tr-TR', timeZone: 'Asia/Tokyo' },
    ];
    const args = [...verify('forgetful', 'assets'), '--repeat', '2', '--variation', 'capture'];
    const {
      exitCode,
      report,
      forwards,
      seen: [, other, used],
      stdout,
    } = await runIsolated(await projectWith(t), args, devices);
    t.is(exitCode, 0, stdout);
    const runs = report.scenes
      .flatMap((scene) => scene.runs)
      .filter(({ platform }) => platform === OWN.platform);
    t.is(runs.length, 5);
    t.is(runs.find(({ variation }) => variation === 'capture').captures.length, 1);
    t.deepEqual(runs[0].identity, {
      platform: OWN.platform,
      os: 'android',
      arch: process.arch,
      runtime: 'WebView 120.0.6099.43',
      details: {
        model: 'stand-in',
        release: '14',
        api: '34',
        'time zone': 'Asia/Tokyo',
        locale: 'tr-TR',
        webview: 'com.google.android.webview',
      },
    });
    t.deepEqual(other.log, ['getprop ro.product.cpu.abi']);
    t.deepEqual(used.removedApps, ['dev.samesim.harness']);
    const steps = used.log
      .map(
        (line) =>
          /\b(uninstall|install|keyevent|dismiss-keyguard|force-stop|start)\b/.exec(line)?.[1],
      )
      .filter(Boolean);
    t.deepEqual(steps.slice(0, 7), [
      'install',
      'uninstall',
      'install',
      'keyevent',
      'dismiss-keyguard',
      'force-stop',
      'start',
    ]);
    t.false(used.isAppRunning);
    t.is(forwards, '');
  },
);

testWithAdb(
  "a scene's own faults on a stand-in are the scene's, and do not stop the others",
  async (t) => {
    const args = [...verify('differs', 'hangs', 'throws'), '--timeout', '5'];
    const { exitCode, report, forwards, seen } = await runIsolated(await projectWith(t), args, [
      {},
    ]);
    const { differs, hangs, throws } = byName(report);
    t.is(exitCode, 1);
    t.like(differs, { verdict: 'diverged', divergence: { step: 25 } });
    t.like(hangs.runs.at(-1), { platform: OWN.platform, failure: { kind: 'hang' } });
    t.like(throws.runs.at(-1), {
      platform: OWN.platform,
      failure: { kind: 'crash', step: 25, output: 'last words' },
    });
    t.regex(throws.runs.at(-1).failure.stack[0], /scenes\/throws\.scene\.js:\d+/);
    t.false(seen[0].isAppRunning);
    t.is(forwards, '');
  },
);

testWithAdb('a stale or altered APK does not pass', async (t) => {
  const project = await projectWith(t, {
    [OWN.platform]: { apk: 'altered.apk', serial: serialOf(0) },
    older: { kind: OWN.platform, apk: 'older.apk', serial: serialOf(1) },
  });
  const apk = project.readJson('prebuilt.apk');
  const decode = (file) => Buffer.from(apk.assets[file], 'base64').toString();
  const encode = (text) => Buffer.from(text).toString('base64');
  const contents = JSON.parse(decode('public/samesim-contents.json'));
  const fileOf = (name, file) =>
    `public/bundles/${contents.bundles.find(({ scene }) => scene === name).hash}/${file}`;
  project.write('older.apk', {
    ...apk,
    assets: {
      ...apk.assets,
      'public/samesim-contents.json': encode(JSON.stringify({ ...contents, probe: 'older' })),
    },
  });
  // Both of these would run and agree with node.
  for (const file of ['scene.mjs', 'samesim-bundle.json'])
    apk.assets[fileOf('differs', file)] = apk.assets[fileOf('cue', file)];
  apk.assets[fileOf('throws', 'scene.mjs')] = apk.assets[fileOf('cue', 'scene.mjs')];
  project.write('altered.apk', apk);
  project.write('scenes/forgetful.scene.js', counterScene());
  project.write('scenes/new.scene.js', counterScene({ steps: '[3]' }));

  const { exitCode, report } = await runIsolated(
    project,
    [...verify('forgetful', 'new', 'differs', 'throws'), '--platform', 'older'],
    [{}, {}],
  );
  t.is(exitCode, 3);
  const expected = {
    forgetful: /stale: it holds forgetful as the bundle \w{32}, and the scene now builds to \w{32}/,
    new: /stale: it does not hold the scene new/,
    differs: /stale: it holds differs as the bundle/,
    throws: /copy of scene.mjs in throws is missing or altered/,
  };
  for (const [name, message] of Object.entries(expected)) {
    const { verdict, runs, notRun } = byName(report)[name];
    t.is(verdict, 'unverified');
    t.regex(runs.at(-1).failure.message, message);
    t.regex(runs.at(-1).failure.remedy, /samesim android prepare/);
    t.regex(
      notRun.find(({ platform }) => platform === 'older').reason,
      /not prepared by this version of samesim/,
    );
  }
});

testWithAdb(
  'doctor works with a prebuilt APK, on a stand-in that two platforms name, and records that it says it is virtual',
  async (t) => {
    const project = await projectWith(t, {
      [OWN.platform]: { apk: 'prebuilt.apk' },
      mine: { kind: OWN.platform, apk: 'prebuilt.apk', serial: serialOf(1) },
    });
    const devices = [{}, { properties: { 'ro.boot.qemu': '1', 'ro.hardware': 'ranchu' } }];
    const args = ['doctor', '--platform', `${OWN.platform},mine`];
    const { exitCode, report, seen, forwards, stdout } = await runIsolated(project, args, devices, {
      ANDROID_SERIAL: serialOf(1),
    });
    t.is(exitCode, 0, stdout);
    t.deepEqual(
      report.platforms.slice(1).map(({ identity }) => [identity.platform, identity.emulated]),
      [
        [OWN.platform, 'a virtual device (ranchu)'],
        ['mine', 'a virtual device (ranchu)'],
      ],
    );
    t.deepEqual(seen[0].log, []);
    t.false(seen[1].isAppRunning);
    t.is(forwards, '');
  },
);

testWithAdb('doctor installs nothing on a stand-in that nobody asked it to try', async (t) => {
  const missing = Object.fromEntries(
    ['CHROMIUM', 'FIREFOX', 'JSC', 'QEMU'].map((tool) => [`SAMESIM_${tool}`, '/nowhere']),
  );
  const { report, seen } = await runIsolated(await projectWith(t), ['doctor'], [{}], missing);
  t.regex(report.platforms.find(({ name }) => name === OWN.platform).problem, /was not tried/);
  t.false(seen[0].log.join().includes('install'));
});

testWithAdb('of two stand-ins that fit, neither is chosen', async (t) => {
  const { report, seen } = await runIsolated(
    await projectWith(t),
    ['doctor', '--platform', OWN.platform],
    [{}, {}],
  );
  t.is(report.platforms[1].problem, `2 devices are ${OWN.abi}: ${serialOf(0)}, ${serialOf(1)}`);
  t.regex(report.platforms[1].remedy, /ANDROID_SERIAL/);
  t.false(seen.some(({ log }) => log.join().includes('install')));
});

testWithAdb('Ctrl-C in a run stops the app and removes the forward', async (t) => {
  const { exitCode, forwards, seen } = await runIsolated(await projectWith(t), verify('cue'), [
    { midRun: 'Ctrl-C' },
  ]);
  t.is(exitCode, 130);
  t.false(seen[0].isAppRunning);
  t.is(forwards, '');
});
